package dev.trueodds.source.java.guard;

import static java.util.Objects.requireNonNull;

import dev.trueodds.model.Play;
import dev.trueodds.support.Watchdog;
import java.math.BigInteger;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Follows a fraction that depends on the unknown of a formula. Such a fraction has a numerator of a
 * class of its own. Rewritten code does its arithmetic here, and hands only plain copies to the
 * play. Anything else that the user's code does with it is refused: directly by a hook, and through
 * a library by that numerator.
 */
public final class Unknown {
  static final String SELF = "dev/trueodds/source/java/guard/Unknown";
  private static final String FRACTION = Type.getInternalName(BigFraction.class);
  private static final String ONE = "L" + FRACTION + ";";

  /** A field that marks a class which may catch an ArithmeticException. */
  private static final String CATCHES = "$catches";

  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  /**
   * These are the methods by which BigFraction's equals, hashCode, compareTo, toString and
   * conversions begin.
   */
  private static final class Marked extends BigInteger {
    private static final long serialVersionUID = 1;
    @Nullable BigFraction plain;

    Marked(BigInteger value) {
      super(value.toByteArray());
    }

    private void requireEngine() {
      if (plain != null && STACK.walk(Unknown::isCalledByUser)) {
        throw inspected();
      }
    }

    @Override
    public int signum() {
      requireEngine();
      return super.signum();
    }

    @Override
    public BigInteger negate() {
      requireEngine();
      return super.negate();
    }

    @Override
    public BigInteger divide(BigInteger other) {
      requireEngine();
      return super.divide(other);
    }

    @Override
    public BigInteger multiply(BigInteger other) {
      requireEngine();
      return super.multiply(other);
    }

    @Override
    public BigInteger pow(int exponent) {
      requireEngine();
      return super.pow(exponent);
    }
  }

  private Unknown() {}

  /**
   * The engine may compare and name states, also through the methods that the user's classes have
   * for that.
   */
  private static boolean isCalledByUser(Stream<StackWalker.StackFrame> frames) {
    return frames
        .filter(
            frame ->
                frame.getDeclaringClass() != Marked.class
                    && (frame.getClassName().startsWith("dev.trueodds.")
                        || !Anatomy.isLibrary(frame.getDeclaringClass())))
        .dropWhile(frame -> frame.getMethodName().matches("equals|hashCode|toString"))
        .findFirst()
        .filter(
            frame ->
                Watchdog.isUsers(frame.getDeclaringClass())
                    || !frame.getClassName().startsWith("dev.trueodds."))
        .isPresent();
  }

  private static ModelMistake inspected() {
    return new ModelMistake(
        "the model compares or inspects a number that depends on the unknown"
            + Watchdog.place(new Throwable().getStackTrace())
            + ", so its game may change with it");
  }

  public static BigFraction mark(BigFraction value) {
    Marked numerator = new Marked(value.getNumerator());
    BigFraction marked = BigFraction.of(numerator, value.getDenominator());
    numerator.plain = value;
    return marked;
  }

  public static BigFraction plain(BigFraction value) {
    return value != null && value.getNumerator() instanceof Marked marked
        ? requireNonNull(marked.plain)
        : value;
  }

  public static BigFraction[] plain(BigFraction[] values) {
    return Stream.of(values).map(Unknown::plain).toArray(BigFraction[]::new);
  }

  public static void inspect(BigFraction value) {
    if (value.getNumerator() instanceof Marked) {
      throw inspected();
    }
  }

  private static BigFraction of(
      BigFraction left, BigFraction right, BinaryOperator<BigFraction> operation) {
    BigFraction result = operation.apply(plain(left), plain(right));
    return left.getNumerator() instanceof Marked || right.getNumerator() instanceof Marked
        ? mark(result)
        : result;
  }

  public static BigFraction add(BigFraction left, BigFraction right) {
    return of(left, right, BigFraction::add);
  }

  public static BigFraction subtract(BigFraction left, BigFraction right) {
    return of(left, right, BigFraction::subtract);
  }

  public static BigFraction multiply(BigFraction left, BigFraction right) {
    return of(left, right, BigFraction::multiply);
  }

  public static BigFraction divide(BigFraction left, BigFraction right) {
    requireUncaught(right);
    return of(left, right, BigFraction::divide);
  }

  public static BigFraction pow(BigFraction base, int exponent) {
    if (exponent < 0) {
      requireUncaught(base);
    }
    return of(base, base, (value, unused) -> value.pow(exponent));
  }

  /** To catch a division by 0 is to compare the divisor with 0. */
  private static void requireUncaught(BigFraction divisor) {
    if (divisor.getNumerator() instanceof Marked
        && STACK.walk(
            frames ->
                frames
                    .map(StackWalker.StackFrame::getDeclaringClass)
                    .filter(Watchdog::isUsers)
                    .flatMap(type -> Stream.of(type.getDeclaredFields()))
                    .anyMatch(field -> field.getName().equals(CATCHES)))) {
      throw inspected();
    }
  }

  public static BigFraction negate(BigFraction value) {
    return subtract(BigFraction.ZERO, value);
  }

  public static BigFraction reciprocal(BigFraction value) {
    return divide(BigFraction.ONE, value);
  }

  /** Added code has no jumps, so the frames stay valid. */
  static void rewrite(ClassNode type) {
    if (type.methods.stream()
        .flatMap(method -> method.tryCatchBlocks.stream())
        .anyMatch(
            block ->
                block.type == null
                    || block.type.matches(
                        "java/lang/(Throwable|(Arithmetic|Runtime)?Exception)"))) {
      type.visitField(
          Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC,
          CATCHES,
          "I",
          null,
          1);
    }
    // Bridges are added to the list as it is walked.
    for (int i = 0; i < type.methods.size(); i++) {
      MethodNode method = type.methods.get(i);
      for (AbstractInsnNode step : method.instructions.toArray()) {
        if (step instanceof InvokeDynamicInsnNode dynamic
            && dynamic.bsm.getOwner().endsWith("/LambdaMetafactory")
            && dynamic.bsmArgs[1] instanceof Handle target
            && (target.getOwner().equals(FRACTION) || isPlay(target.getOwner()))) {
          dynamic.bsmArgs[1] = Bridges.to(target, dynamic, type);
        } else if (step instanceof MethodInsnNode call) {
          method.instructions.insertBefore(call, before(call, method.maxLocals).instructions);
        }
      }
    }
  }

  private static boolean isPlay(String owner) {
    return owner.equals(Type.getInternalName(Play.class));
  }

  /** It may also point the call here. */
  private static MethodNode before(MethodInsnNode call, int firstFree) {
    MethodNode code = new MethodNode();
    Type[] arguments = Type.getArgumentTypes(call.desc);
    String last = arguments.length == 0 ? "" : arguments[arguments.length - 1].getDescriptor();
    if (isPlay(call.owner) && last.endsWith(ONE)) {
      code.visitMethodInsn(Opcodes.INVOKESTATIC, SELF, "plain", "(" + last + ")" + last, false);
    } else if (call.owner.equals(FRACTION)
        && call.getOpcode() == Opcodes.INVOKEVIRTUAL
        && call.name.matches("add|subtract|multiply|divide|pow|negate|reciprocal")) {
      boolean converts = arguments.length == 1 && !last.equals(ONE) && !call.name.equals("pow");
      if (converts) {
        code.visitMethodInsn(Opcodes.INVOKESTATIC, FRACTION, "of", "(" + last + ")" + ONE, false);
      }
      call.setOpcode(Opcodes.INVOKESTATIC);
      call.owner = SELF;
      call.desc = "(" + ONE + (converts ? ONE : last) + ")" + ONE;
    } else if (call.owner.equals(FRACTION) && call.getOpcode() == Opcodes.INVOKEVIRTUAL) {
      // No such method takes a long or a double.
      IntStream.range(0, arguments.length)
          .map(i -> arguments.length - 1 - i)
          .forEach(i -> code.visitVarInsn(arguments[i].getOpcode(Opcodes.ISTORE), firstFree + i));
      code.visitInsn(Opcodes.DUP);
      code.visitMethodInsn(Opcodes.INVOKESTATIC, SELF, "inspect", "(" + ONE + ")V", false);
      IntStream.range(0, arguments.length)
          .forEach(i -> code.visitVarInsn(arguments[i].getOpcode(Opcodes.ILOAD), firstFree + i));
    }
    return code;
  }
}
