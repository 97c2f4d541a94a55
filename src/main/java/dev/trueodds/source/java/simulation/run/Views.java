package dev.trueodds.source.java.simulation.run;

import dev.trueodds.source.java.guard.Anatomy;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Library objects that cannot be looked into, but that one call makes again: views of collections,
 * comparators and iterators. Rewritten code reports each as it is made.
 */
public final class Views {
  private static final int REMEMBERED = 256;

  /** The call is "binary name of a class, method's name, descriptor", with spaces between. */
  record Recipe(String call, List<Object> operands) {
    Object make() {
      String[] words = call.split(" ", -1);
      try {
        Method method =
            Class.forName(words[0])
                .getMethod(
                    words[1],
                    MethodType.fromMethodDescriptorString(words[2], null).parameterArray());
        int receivers = Modifier.isStatic(method.getModifiers()) ? 0 : 1;
        return method.invoke(
            receivers == 0 ? null : operands.get(0),
            operands.subList(receivers, operands.size()).toArray());
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  /**
   * An iterator that knows how far it has come. One that was restored finds its place once its
   * source is whole.
   */
  static final class Cursor implements Iterator<Object> {
    final Collection<?> source;
    int passed;
    private @Nullable Iterator<?> real;

    /** As the source was when this last agreed with it. */
    private @Nullable Iterator<?> witness;

    private @Nullable Object head;
    private int size;

    Cursor(Collection<?> source, int passed) {
      this.source = source;
      this.passed = passed;
    }

    private void agree() {
      witness = source.iterator();
      size = source.size();
      head = source instanceof Queue<?> queue ? queue.peek() : null;
    }

    /** Whether the source was changed behind its back, which a copy would not notice. */
    @SuppressWarnings("ReferenceEquality")
    boolean isStale() {
      if (witness == null) {
        return false;
      }
      if (size != source.size() || (source instanceof Queue<?> queue && queue.peek() != head)) {
        return true;
      }
      try {
        if (size > 0) {
          witness.next();
        }
      } catch (ConcurrentModificationException e) {
        return true;
      }
      agree();
      return false;
    }

    Iterator<?> real() {
      if (real == null) {
        real = source.iterator();
        agree();
        for (int i = 0; i < passed; i++) {
          real.next();
        }
      }
      return real;
    }

    @Override
    public boolean hasNext() {
      return real().hasNext();
    }

    @Override
    public Object next() {
      Object item = real().next();
      passed++;
      return item;
    }

    @Override
    public void remove() {
      real().remove();
      passed--;
      agree();
    }
  }

  private final Identities made = new Identities();
  private final List<Recipe> recipes = new ArrayList<>();

  void clear() {
    made.clear();
    recipes.clear();
  }

  void remember(Object view, Recipe recipe) {
    if (recipes.size() < REMEMBERED && made.numberOf(view) == recipes.size()) {
      recipes.add(recipe);
    }
  }

  @Nullable Recipe of(Object view) {
    int at = made.find(view);
    return at < 0 ? null : recipes.get(at);
  }

  public static Object made(Object view, String call) {
    return report(view, call);
  }

  public static Object made(Object operand, Object view, String call) {
    return report(view, call, operand);
  }

  public static Object made(Object first, Object second, Object view, String call) {
    return report(view, call, first, second);
  }

  /** A collection of the user's may do anything once its asked again. */
  private static Object report(Object view, String call, Object... operands) {
    if (Stream.of(operands)
        .allMatch(
            each ->
                each != null
                    && (Anatomy.isLibrary(each.getClass())
                        || !(each instanceof Collection || each instanceof Map)))) {
      Draws.ifCurrent()
          .ifPresent(draws -> draws.views.remember(view, new Recipe(call, List.of(operands))));
    }
    return view;
  }

  public static Iterator<?> iterator(Iterable<?> items) {
    if (!(items instanceof Collection<?> source) || !Anatomy.isLibrary(items.getClass())) {
      return items.iterator();
    }
    Cursor cursor = new Cursor(source, 0);
    cursor.real();
    return cursor;
  }
}
