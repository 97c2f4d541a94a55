package dev.trueodds.source.java.guard;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.Type;

/**
 * What is taken on trust about the code that is not rewritten: the JDK and the number libraries. A
 * call is known only if it is listed here. Names of classes are internal ones.
 */
public final class Library {
  /** What a call may do beyond reading its operands and calling the model's own code. */
  sealed interface Use {
    /** It may change what these operands are, or supply. A receiver is operand 0. */
    record Listed(List<Integer> changed) implements Use {}

    record Unlisted() implements Use {}
  }

  private static final Use READS = new Use.Listed(List.of());
  private static final Use UNLISTED = new Use.Unlisted();

  /**
   * Classes whose methods change nothing, or only a receiver that no static field can reach, since
   * {@link Anatomy#parts} cannot look into it. Printing counts, as nothing reads it.
   */
  private static final Pattern VALUES =
      Pattern.compile(
          "java/lang/(Math|StrictMath|Number|Integer|Long|Short|Byte|Character|Boolean|Double|Float|String|StringBuilder|StringBuffer|CharSequence|Comparable|Runnable|Enum|Record|AutoCloseable)"
              + "|java/math/\\w+|java/util/function/\\w+|java/util/regex/(Pattern|Matcher|MatchResult)"
              + "|java/util/(Objects|Optional(Int|Long|Double)?|Comparator|StringJoiner|(Int|Long|Double)SummaryStatistics)"
              + "|java/util/stream/((Int|Long|Double|Base)?Stream(\\$Builder)?|Collectors)"
              + "|java/util/concurrent/atomic/Atomic(Integer|Long|Boolean|Reference)"
              + "|dev/trueodds/model/[\\w$]+|dev/trueodds/source/java/guard/(Exits|Unknown)");

  /**
   * In the listed classes, what reaches chance, the machine or other threads, or fills an array.
   */
  private static final Pattern EXCEPTIONS =
      Pattern.compile(
          "random|shuffle|getInteger|getLong|getBoolean|parallel.*|getChars|getBytes|toChars|wait|notify.*");

  private static final Pattern CONTAINERS =
      Pattern.compile(
          "java/lang/Iterable|java/util/(concurrent/Concurrent(Hash)?Map|Arrays|BitSet|Collections|(Sequenced)?Collection"
              + "|(Array|Linked)?List|(Hash|LinkedHash|Tree|Enum|Sorted|Navigable|Sequenced)?(Set|Map)|(Array)?Deque|(Priority)?Queue|Stack|Vector"
              + "|(List)?Iterator|PrimitiveIterator.*|Map\\$Entry|AbstractMap\\$Simple\\w+)");

  /** The methods of containers that change none. Any other may change its first operand. */
  private static final Pattern CONTAINER_READS =
      Pattern.compile(
          "<init>|get(OrDefault|First|Last|Key|Value)?|size|isEmpty|empty\\w*|contains\\w*|(last)?[iI]ndexOf\\w*|(deep)?([eE]quals|[hH]ashCode|[tT]oString)"
              + "|(has)?([nN]ext|[pP]revious)(Int|Long|Double|Index)?|(list|descending)?[iI]terator|stream|forEach(Remaining)?|clone|toArray"
              + "|keySet|values|entrySet|(sub|head|tail|descending|navigable)(List|Set|Map|KeySet)|reversed|comparator|reverseOrder|comparingBy\\w+"
              + "|(first|last|floor|ceiling|higher|lower)(Key|Entry)?|peek(First|Last)?|element"
              + "|of|ofEntries|entry|allOf|noneOf|complementOf|range|copyOf(Range)?|asList|nCopies|singleton\\w*|unmodifiable\\w+"
              + "|binarySearch|max|min|frequency|disjoint|mismatch|compare"
              + "|cardinality|length|intersects|(next|previous)(Set|Clear)Bit|valueOf|to(Long|Byte)Array");

  /** Single methods of other classes, as "owner.name". */
  private static final Pattern METHODS =
      Pattern.compile(
          "java/lang/Object\\.(<init>|equals|hashCode|toString|getClass)"
              + "|java/lang/Class\\.(getName|getSimpleName|isInstance|cast|desiredAssertionStatus|getEnumConstants)"
              + "|java/lang/System\\.lineSeparator|java/io/PrintStream\\.(print(ln|f)?|format|flush)|java/util/stream/Collector\\.of"
              + "|java/(lang|util)/(\\w*(Exception|Error)|Throwable)\\.(<init>|getMessage|getCause|toString|addSuppressed)");

  /** What a simulation's rewritten code calls. */
  static final String SIMULATING = "dev/trueodds/source/java/simulation/run/";

  private static final List<String> NUMBER_LIBRARIES =
      List.of("org/apache/commons/numbers/", "ch/obermuhlner/");

  private static final List<String> FOREIGN =
      List.of("[", "java/", "javax/", "jdk/", "sun/", "com/sun/");

  /** What rewritten code calls. */
  private static final Set<String> HOOKS =
      Set.of(
          Exits.SELF,
          Guard.SELF,
          Unknown.SELF,
          InputReads.SELF,
          InputReads.NOTING,
          Packing.PACKABLE,
          Packing.SINK);

  private Library() {}

  /** Whether a class is not the user's. */
  public static boolean owns(String type) {
    return startsWithAny(type, FOREIGN)
        || startsWithAny(type, NUMBER_LIBRARIES)
        || HOOKS.contains(type)
        || type.startsWith(SIMULATING)
        || type.substring(0, type.lastIndexOf('/') + 1).equals("dev/trueodds/model/");
  }

  private static boolean startsWithAny(String type, List<String> starts) {
    for (String start : starts) {
      if (type.startsWith(start)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a class of the user's can extend this one, and inherit no method that changes it. */
  static boolean isSafeToExtend(String type) {
    return !CONTAINERS.matcher(type).matches();
  }

  /** Whether a call can hand out enum constants, which are static fields by another name. */
  static boolean findsConstants(String owner, String descriptor) {
    return owner.startsWith("java/util/Enum")
        || owner.equals("java/lang/Class")
        || descriptor.contains("Ljava/lang/Class;");
  }

  /** The operands are the receiver, if there is one, and the arguments. */
  static Use use(String owner, String name, Type[] operands) {
    if (owner.startsWith("[") || METHODS.matcher(owner + "." + name).matches()) {
      return owner.endsWith("/Collector") ? filling(operands) : READS;
    }
    if (owner.equals("java/lang/System") && name.equals("arraycopy")) {
      return new Use.Listed(List.of(2));
    }
    if (owner.startsWith(SIMULATING)) {
      return name.equals("shuffle") ? new Use.Listed(List.of(0)) : READS;
    }
    if (EXCEPTIONS.matcher(name).matches()) {
      return UNLISTED;
    }
    if (startsWithAny(owner, NUMBER_LIBRARIES) || VALUES.matcher(owner).matches()) {
      return owner.endsWith("/Collectors") || name.equals("toArray") ? filling(operands) : READS;
    }
    // A map in order of access changes when it is read, and a bulk operation starts threads.
    boolean unusual =
        (owner.endsWith("/LinkedHashMap") && name.equals("<init>") && operands.length == 4)
            || (owner.endsWith("/ConcurrentHashMap")
                && operands.length > 1
                && operands[1].equals(Type.LONG_TYPE));
    if (unusual || !CONTAINERS.matcher(owner).matches()) {
      return UNLISTED;
    }
    return name.equals("toArray")
        ? filling(operands)
        : CONTAINER_READS.matcher(name).matches()
                || operands.length == 0
                || operands[0].getSort() < Type.ARRAY
            ? READS
            : new Use.Listed(List.of(0));
  }

  /** A call that fills the array or collection that it is given, or that an operand makes. */
  private static Use filling(Type[] operands) {
    return new Use.Listed(
        IntStream.range(0, operands.length)
            .filter(
                i ->
                    isMaker(operands[i])
                        || operands[i].getDescriptor().equals("[Ljava/lang/Object;"))
            .boxed()
            .toList());
  }

  static boolean makesComparator(String descriptor) {
    return descriptor.endsWith(")Ljava/util/Comparator;");
  }

  static boolean isMaker(Type operand) {
    return operand.getDescriptor().equals("Ljava/util/function/Supplier;")
        || operand.getDescriptor().equals("Ljava/util/function/IntFunction;");
  }
}
