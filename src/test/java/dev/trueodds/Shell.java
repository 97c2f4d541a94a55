package dev.trueodds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** One line of bash, run to its end with the packaged product on the {@code PATH}. */
record Shell(int exit, String out, String err) {
  private static final Path TARGET = Path.of("target").toAbsolutePath();

  /** Each JVM that runs tests has a copy of its own. */
  private static final String COPY = "installed/" + Integer.getInteger("trueodds.fork", 1);

  /** An awkward place to be installed in. */
  private static final String HOME = "\"$PWD\"/" + COPY + "/$'my \\xed\\x99\\x95\\xeb\\xa5\\xa0'";

  private static boolean installed;

  /** Unpacks the archive under a name with a space and Hangul, and links to its launcher. */
  private static synchronized void install() {
    if (!installed) {
      installed = true;
      run(
              TARGET,
              "rm -rf %1$s && mkdir -p %1$s/bin %2$s && tar -xzf trueodds-*-bin.tar.gz --strip-components 1 -C %2$s && ln -s %2$s/bin/trueodds %1$s/bin/"
                  .formatted(COPY, HOME))
          .answer();
    }
  }

  static Shell run(Path folder, String line) {
    install();
    try {
      Path out = Files.createTempFile(TARGET, "shell", ".out");
      Path err = Files.createTempFile(TARGET, "shell", ".err");
      ProcessBuilder builder =
          new ProcessBuilder("bash", "-c", line)
              .directory(folder.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile());
      builder
          .environment()
          .merge(
              "PATH",
              TARGET + "/" + COPY + "/bin",
              (old, first) -> first + File.pathSeparator + old);
      builder.environment().put("XDG_CACHE_HOME", TARGET + "/" + COPY + "/cache");
      Process process = builder.start();
      process.getOutputStream().close();
      Shell result = new Shell(process.waitFor(), Files.readString(out), Files.readString(err));
      Files.delete(out);
      Files.delete(err);
      return result;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The output of a line that must have succeeded, and said nothing on standard error. */
  String answer() {
    assertThat(err).isEmpty();
    assertThat(exit).as(out).isZero();
    return out.strip();
  }
}
