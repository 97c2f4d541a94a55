package dev.trueodds.source.java.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.model.Model;
import dev.trueodds.model.RefusedException;
import dev.trueodds.model.Simulation;
import dev.trueodds.problem.Problem;
import dev.trueodds.source.java.RecordProblem;
import dev.trueodds.source.java.guard.ModelCode;
import dev.trueodds.support.InputText;
import dev.trueodds.support.Sha256;
import dev.trueodds.support.UserText;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.apache.commons.numbers.core.NativeOperators;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Compiles a model file in memory and loads it. Its code then runs with the user's rights. */
public final class JavaFile {
  private static final int SHOWN_ERRORS = 5;

  /** The newest Java whose class files can be rewritten. */
  private static final int NEWEST_RELEASE = 25;

  private static final String FRACTION_IMPORT =
      "import org.apache.commons.numbers.fraction.BigFraction;";

  private final Path file;
  private final String source;
  private final String fileHash;
  private final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();

  private final UserClasses own;

  private JavaFile(Path file, UserClasses own) {
    this.own = own;
    this.file = file;
    byte[] bytes = InputText.bytes(file);
    fileHash = own.hashWith(Sha256.of(bytes));
    // Code pasted from a web page often has no-break spaces.
    source = InputText.decode(bytes).replace('\u00A0', ' ');
  }

  public static Problem load(Path file, String name) {
    return load(file, name, null);
  }

  /** The class path has jars and folders that the model may call. */
  public static Problem load(Path file, String name, @Nullable String classPath) {
    JavaFile java = new JavaFile(file, new UserClasses(classPath));
    Map<String, byte[]> files =
        java.cacheKey()
            .map(key -> ClassCache.usual().get(key, java::compile))
            .orElseGet(java::compile);
    return RecordProblem.of(name, java.model(files, name), java.fileHash);
  }

  /**
   * All that the classes depend on. There is none if the class path has a folder, which may hold
   * anything.
   */
  private Optional<String> cacheKey() {
    StringJoiner parts =
        new StringJoiner("\n")
            .add(fileHash)
            .add(String.valueOf(file.getFileName()))
            .add(System.getProperty("java.vendor"))
            .add(System.getProperty("java.runtime.version"));
    for (String place : classPath()) {
      CRC32 sum = new CRC32();
      try (FileChannel jar = FileChannel.open(Path.of(place))) {
        sum.update(jar.map(FileChannel.MapMode.READ_ONLY, 0, jar.size()));
        parts.add(Long.toString(jar.size())).add(Long.toString(sum.getValue()));
      } catch (IOException notAJar) {
        return Optional.empty();
      }
    }
    return Optional.of(Sha256.of(parts.toString().getBytes(UTF_8)));
  }

  private Map<String, byte[]> compile() {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new RefusedException(
          "cannot compile "
              + file
              + ": this Java has no compiler; run trueodds on a JDK, not a JRE");
    }
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    List<String> options =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-nowarn",
                "-g",
                "-implicit:none",
                "-sourcepath",
                "",
                "-XDstringConcat=inline",
                "-classpath",
                Stream.concat(classPath().stream(), own.places.stream().map(Path::toString))
                    .collect(Collectors.joining(File.pathSeparator))));
    if (Runtime.version().feature() > NEWEST_RELEASE) {
      options.addAll(List.of("--release", Integer.toString(NEWEST_RELEASE)));
    }
    try (JavaFileManager files =
        new InMemory(compiler.getStandardFileManager(null, Locale.ROOT, UTF_8))) {
      if (!compiler
          .getTask(new StringWriter(), files, diagnostics, options, null, List.of(new Source()))
          .call()) {
        throw new RefusedException(
            file
                + " does not compile:"
                + diagnostics.getDiagnostics().stream()
                    .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
                    .limit(SHOWN_ERRORS)
                    .map(this::describe)
                    .collect(Collectors.joining())
                + hint(diagnostics));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, byte[]> files = new TreeMap<>();
    classes.forEach((type, bytes) -> files.put(type, bytes.toByteArray()));
    return files;
  }

  /** What newcomers to the model API most often get wrong. */
  private static String hint(DiagnosticCollector<JavaFileObject> diagnostics) {
    String errors =
        diagnostics.getDiagnostics().stream()
            .map(each -> each.getMessage(Locale.ROOT))
            .collect(Collectors.joining("\n"));
    if (errors.contains("double")
        && errors.matches("(?s).*(chance|weighted|reward|BigFraction|to long).*")) {
      return "\nhint: a model has no doubles. Write play.chance(1, 2), play.weighted(7, 3) or play.reward(BigFraction.of(1, 2)), and give a @Range whole limits. An input such as 0.05 is a BigFraction: "
          + FRACTION_IMPORT;
    }
    if (errors.matches("(?s).*symbol: +\\w+ BigFraction.*")) {
      return "\nhint: " + FRACTION_IMPORT;
    }
    if (errors.matches("(?s).*symbol: +\\w+ (List|ArrayList|Map|Set)\\b.*")) {
      return "\nhint: import java.util.*;";
    }
    return errors.contains(
            "int cannot be converted to org.apache.commons.numbers.fraction.BigFraction")
        ? "\nhint: write 25% as play.chance(25, 100)"
        : "";
  }

  private String describe(Diagnostic<?> error) {
    String message =
        "\n" + file + ":" + error.getLineNumber() + ": " + error.getMessage(Locale.ROOT);
    List<String> lines = source.lines().toList();
    if (error.getLineNumber() < 1 || error.getLineNumber() > lines.size()) {
      return message;
    }
    int position = (int) error.getPosition();
    int column = Math.min(200, position - source.lastIndexOf('\n', position - 1) - 1);
    return message
        + "\n"
        + UserText.escape(lines.get((int) error.getLineNumber() - 1).replace('\t', ' '), 200)
        + "\n"
        + " ".repeat(column)
        + "^";
  }

  /** Where the model API and the fraction library were loaded from. */
  private static Set<String> classPath() {
    Set<String> places = new LinkedHashSet<>();
    for (Class<?> type :
        List.of(Model.class, BigFraction.class, NativeOperators.class, Nullable.class)) {
      try {
        places.add(
            Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
      } catch (URISyntaxException e) {
        throw new IllegalStateException(e);
      }
    }
    return places;
  }

  /** The one model in the file, or of several the one that is named like the file. */
  private Class<?> model(Map<String, byte[]> files, String name) {
    List<Class<?>> models =
        ModelCode.load(files, own::classFile).stream()
            .filter(
                type ->
                    (Model.class.isAssignableFrom(type) || Simulation.class.isAssignableFrom(type))
                        && !Modifier.isAbstract(type.getModifiers()))
            .toList();
    return models.stream()
        .filter(type -> models.size() == 1 || type.getSimpleName().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new RefusedException(
                    file
                        + (models.isEmpty()
                            ? " has no record that implements Model or Simulation"
                            : " has " + models.size() + " models, and none is named " + name)
                        + "; 'trueodds new NAME' writes one to start from"));
  }

  private final class Source extends SimpleJavaFileObject {
    Source() {
      super(file.toAbsolutePath().toUri(), Kind.SOURCE);
    }

    @Override
    public CharSequence getCharContent(boolean ignoreErrors) {
      return source;
    }

    /** A public model may be in a file of any name. */
    @Override
    public boolean isNameCompatible(String name, Kind kind) {
      return !name.endsWith("-info");
    }
  }

  private final class InMemory extends ForwardingJavaFileManager<JavaFileManager> {
    InMemory(JavaFileManager standard) {
      super(standard);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
      return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return classes.computeIfAbsent(name, key -> new ByteArrayOutputStream());
        }
      };
    }
  }
}
