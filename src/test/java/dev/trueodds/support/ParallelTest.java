package dev.trueodds.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ParallelTest {
  @Test
  void aSourceThatFailedIsNotReadAgain() {
    AtomicInteger reads = new AtomicInteger();
    assertThatThrownBy(
            () ->
                Parallel.drain(
                    4,
                    () -> {
                      throw new IllegalStateException("read " + reads.incrementAndGet());
                    },
                    () -> item -> {}))
        .hasMessage("read 1");
    assertThat(reads).hasValue(1);
  }

  @Test
  void anEarlierItemThatFailsLaterIsTheOneThrown() {
    AtomicInteger reads = new AtomicInteger();
    CompletableFuture<Boolean> sourceFails = new CompletableFuture<>();
    assertThatThrownBy(
            () ->
                Parallel.drain(
                    2,
                    () -> {
                      if (reads.incrementAndGet() == 1) {
                        return "the first item";
                      }
                      sourceFails.complete(true);
                      throw new IllegalStateException("the source");
                    },
                    () ->
                        item -> {
                          sourceFails.join();
                          throw new IllegalStateException(item);
                        }))
        .hasMessage("the first item");
  }
}
