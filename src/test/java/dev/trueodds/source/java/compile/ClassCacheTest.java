package dev.trueodds.source.java.compile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassCacheTest {
  @TempDir Path home;
  private int compilations;

  private ClassCache cache() {
    return new ClassCache(home.resolve("classes"));
  }

  private void assertGives(String key) {
    byte[] classFile = key.getBytes(StandardCharsets.UTF_8);
    Map<String, byte[]> found =
        cache()
            .get(
                key,
                () -> {
                  compilations++;
                  return Map.of("Game", classFile);
                });
    assertThat(found).containsOnlyKeys("Game");
    assertThat(found.get("Game")).isEqualTo(classFile);
  }

  @Test
  void eachKeyIsCompiledOnce() {
    List.of("a", "b", "a", "b").forEach(this::assertGives);
    assertThat(compilations).isEqualTo(2);
  }

  @Test
  void anyDamageIsAMiss() throws IOException {
    assertGives("a");
    Path entry = cache().folder().resolve("a");
    byte[] whole = Files.readAllBytes(entry);
    for (int place = 0; place < whole.length; place++) {
      byte[] flipped = whole.clone();
      flipped[place] ^= (byte) (1 << (place % 8));
      Files.write(entry, flipped);
      assertGives("a");
      Files.write(entry, Arrays.copyOf(whole, place));
      assertGives("a");
    }
    Files.write(cache().folder().resolve("b"), whole);
    assertGives("b");
    assertThat(compilations).isEqualTo(2 + 2 * whole.length);
  }

  @Test
  void aFolderThatCannotBeMadeIsNoError() throws IOException {
    Files.writeString(cache().folder(), "in the way");
    List.of("a", "a").forEach(this::assertGives);
    assertThat(compilations).isEqualTo(2);
    assertThat(cache().folder()).hasContent("in the way");
  }

  @Test
  void aFolderThatOthersMayWriteIsNotRead() throws IOException {
    assertGives("a");
    Files.setPosixFilePermissions(cache().folder(), PosixFilePermissions.fromString("rwxrwxrwx"));
    assertGives("a");
    assertThat(compilations).isEqualTo(2);
  }

  @Test
  void theFolderDoesNotGrowPastItsLimit() {
    for (int key = 0; key < ClassCache.MOST_ENTRIES + 20; key++) {
      assertGives("key" + key);
    }
    assertThat(cache().folder().toFile().list()).hasSize(ClassCache.MOST_ENTRIES);
  }
}
