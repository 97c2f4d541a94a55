package dev.trueodds.certify;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Passes on the rows of each piece once all earlier pieces are done. Thread-safe. */
final class InOrder {
  private final Consumer<List<List<String>>> sink;
  private final Map<Long, List<List<String>>> waiting = new HashMap<>();
  private long next;

  InOrder(Consumer<List<List<String>>> sink) {
    this.sink = sink;
  }

  synchronized void add(long piece, List<List<String>> rows) {
    waiting.put(piece, rows);
    while (waiting.containsKey(next)) {
      sink.accept(waiting.remove(next++));
    }
  }
}
