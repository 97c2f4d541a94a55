package dev.trueodds.inputs;

import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import java.util.ArrayList;
import java.util.List;

/** The value of a {@link Shape}. The accessor of another kind than its own is a fault. */
public sealed interface Tree {
  /** One word of an input. */
  sealed interface Leaf extends Tree {}

  record Scalar(@Override Rational number) implements Leaf {
    @Override
    public String toString() {
      return Decimals.natural(number);
    }
  }

  record Text(String text) implements Leaf {
    @Override
    public String toString() {
      return text;
    }
  }

  /** The items of a list, or the fields of a row. Whoever made the tree may change them. */
  record Branch(@Override List<Tree> parts) implements Tree {}

  default Rational number() {
    throw new IllegalStateException(this + " is not a number");
  }

  default List<Tree> parts() {
    throw new IllegalStateException(this + " has no parts");
  }

  default Tree part(int index) {
    return parts().get(index);
  }

  /** Of two values of one shape, as in a dictionary. */
  static int compare(Tree a, Tree b) {
    if (a instanceof Leaf) {
      return a instanceof Scalar
          ? a.number().compareTo(b.number())
          : a.toString().compareTo(b.toString());
    }
    int order = 0;
    for (int i = 0; order == 0 && i < Math.min(a.parts().size(), b.parts().size()); i++) {
      order = compare(a.part(i), b.part(i));
    }
    return order != 0 ? order : a.parts().size() - b.parts().size();
  }

  /** In order. An empty string is no word. */
  default List<Leaf> words() {
    List<Leaf> words = new ArrayList<>();
    collect(this, words);
    return words;
  }

  private static void collect(Tree tree, List<Leaf> words) {
    if (tree instanceof Branch branch) {
      branch.parts.forEach(part -> collect(part, words));
    } else if (!(tree instanceof Text word && word.text.isEmpty())) {
      words.add((Leaf) tree);
    }
  }
}
