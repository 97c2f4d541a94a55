package dev.trueodds.certify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.cli.Run;
import dev.trueodds.support.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a certificate rests on, and which shards add up. With d=100, Hey Kakao's answer is a. */
class ShardsTest {
  private static final String SURE = "certify hey-kakao a=1..4 d=100 k=1 --format json";
  private static final String RELEASED = "src/test/resources/release-1.1.0/shards/";
  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  /** An @ stands for the folder. */
  private String shard(int index, String line, String... more) throws IOException {
    List<String> words = new ArrayList<>(List.of(line.split(" ")));
    words.addAll(1, List.of("--shard", index + "/2"));
    words.addAll(List.of(more));
    words.replaceAll(word -> word.replace("@", folder.toString()));
    return write(index + ".json", Run.of(words.toArray(String[]::new)).answer()).toString();
  }

  private static Run merge(String first, String second) {
    return Run.of("certify", "--merge", first, second);
  }

  @ParameterizedTest
  @CsvSource({
    "awk -f @/first,first",
    "awk -f @/first -f @/empty,empty",
    "env LC_ALL=C awk -f @/first,first",
    "sh @/wrapper.sh,first.awk",
    "python3 @/main.py,helper.py"
  })
  void aFileThatIsEditedBetweenShardsIsNamed(String command, String edited) throws IOException {
    write("first", "{ print $1 }\n");
    write("first.awk", "{ print $1 }\n");
    write("empty", "");
    write("wrapper.sh", "HERE=$(dirname $0)\nawk -f $HERE/first.awk\n");
    write("main.py", "import helper\n");
    write("helper.py", "import sys\nfor line in sys.stdin: print(line.split()[0])\n");
    String line = SURE + " --stream -- " + command;
    String first = shard(1, line);
    assertThat(merge(first, shard(2, line)).answer()).startsWith("Certified");
    write(edited, Files.readString(folder.resolve(edited)) + "# edited\n");
    merge(first, shard(2, line)).assertRefused("another run", edited);
  }

  @Test
  void soIsAClassOnTheClassPath() throws IOException {
    String line =
        SURE + " -- " + Path.of(System.getProperty("java.home"), "bin", "java") + " -cp @ Main";
    List<String> shards = new ArrayList<>();
    for (int index = 1; index <= 2; index++) {
      Path source =
          write(
              "Main.java",
              """
          class Main {
            public static void main(String[] unused) {
              System.out.println(new java.util.Scanner(System.in).next() + ".%s");
            }
          }"""
                  .formatted("0".repeat(index)));
      assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
          .isZero();
      shards.add(shard(index, line));
    }
    merge(shards.get(0), shards.get(1)).assertRefused("Main.class");
  }

  @Test
  void theProgramsHashIsThatOfItsScript() throws IOException {
    Path script = write("first", "{ print $1 }\n");
    JsonNode subject = Run.line(SURE + " -- awk -f " + script).json().get("subject");
    assertThat(subject.get("program").asText()).isEqualTo(Sha256.of(script));
    assertThat(subject.findValuesAsText("name")).containsExactly(script.toString());
  }

  @Test
  void aPythonModuleIsFoundFromTheCurrentFolder() {
    Run run = Run.line(SURE + " --stream -- python3 -m src.test.resources.certify.kakao none");
    assertThat(run.json().at("/subject/program").asText())
        .isEqualTo(Sha256.of(Path.of("src/test/resources/certify/kakao.py")));
  }

  @Test
  void codeThatCannotBeFoundIsMergedButNotCertified() throws IOException {
    write("first", "{ print $1 }\n");
    String line = SURE + " -- sh -c";
    Run run = merge(shard(1, line, "cd @ && awk -f first"), shard(2, line, "cd @ && awk -f first"));
    assertThat(run.answer()).contains("cannot be identified").doesNotContain("Certified");
  }

  @Test
  void aProgramThatIsEditedAsItRunsIsNotCertified() throws IOException {
    Path script = write("grows.sh", "echo >> $0; exec cut -d' ' -f1\n");
    Run run = Run.line("certify hey-kakao a=1..4 d=100 k=1 -- sh " + script);
    assertThat(run.exit()).isOne();
    assertThat(run.out()).startsWith("Not proved").contains("changed during the run");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "const int goal = 2; \"q\": P=? [ F x=goal ];",
        "const int goal = 1; \"q\": P=? [ F x>=goal ];"
      })
  void aPropertyThatIsEditedBetweenShardsIsNamed(String edited) throws IOException {
    write(
        "fork.prism",
        """
        dtmc
        const int n;
        module fork
          x : [0..2];
          [] x=0 -> 1/n : (x'=1) + 1-1/n : (x'=2);
        endmodule""");
    write("fork.props", "const int goal = 1; \"q\": P=? [ F x=goal ];");
    String line = "certify @/fork.prism n=2..5 --properties @/fork.props --format json";
    String first = shard(1, line);
    assertThat(merge(first, shard(2, line)).answer()).startsWith("Certified").contains("F x=goal");
    write("fork.props", edited);
    merge(first, shard(2, line)).assertRefused("the property");
  }

  @Test
  void oneFamilyIsSharedOutEvenly() throws IOException {
    String line = "certify dice-gamble n=3..42 --format json";
    List<String> words = new ArrayList<>(List.of("certify", "--format", "json", "--merge"));
    for (int index = 1; index <= 4; index++) {
      Run run = Run.line(line + " --shard " + index + "/4");
      assertThat(run.json().get("inputs").asInt()).isEqualTo(10);
      words.add(write(index + ".json", run.answer()).toString());
    }
    assertThat(Run.of(words.toArray(String[]::new)).json()).isEqualTo(Run.line(line).json());
  }

  @ParameterizedTest
  @CsvSource({"a=1..3 d=1..2 k=1..7,5", "a=1..2 d=99..100 k=1,7", "a=1..8 d=81..100 k=1..20,3"})
  void everyInputIsInOneShard(String settings, int count) {
    String line = "certify hey-kakao --format json " + settings;
    assertThat(
            IntStream.rangeClosed(1, count)
                .map(
                    index ->
                        Run.line(line + " --shard " + index + "/" + count)
                            .json()
                            .get("inputs")
                            .asInt())
                .sum())
        .isEqualTo(Run.line(line).json().get("inputs").asInt());
  }

  @Test
  void aMixOfSplitsIsRefused() throws IOException {
    String first = shard(1, SURE);
    String second = Files.readString(Path.of(shard(2, SURE)));
    merge(first, write("2.json", second.replace("contiguous", "dealt")).toString())
        .assertRefused("split");
    merge(RELEASED + "gamble-1.json", shard(2, "certify dice-gamble n=3..9 --format json"))
        .assertRefused("another run");
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    String newer =
        Files.readString(Path.of(shard(2, SURE)))
            .replace("\"formatVersion\": 2", "\"formatVersion\": 3");
    merge(shard(1, SURE), write("2.json", newer).toString()).assertRefused("newer trueodds");
  }

  /**
   * The files are as that release wrote them. It hashed a Python script, but awk for an awk script.
   */
  @ParameterizedTest
  @CsvSource({
    "gamble,Certified,7 inputs",
    "python,Certified,128 inputs",
    "awk,No shard failed,128 inputs"
  })
  void theShardsOfARelease(String name, String verdict, String inputs) {
    assertThat(merge(RELEASED + name + "-1.json", RELEASED + name + "-2.json").answer())
        .startsWith(verdict)
        .contains(inputs);
  }
}
