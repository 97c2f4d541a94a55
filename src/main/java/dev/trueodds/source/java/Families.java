package dev.trueodds.source.java;

import dev.trueodds.model.Model;
import dev.trueodds.problem.Instance;
import dev.trueodds.source.java.check.DirectPlay;
import dev.trueodds.source.java.declare.ModelClass;
import dev.trueodds.source.java.guard.Anatomy;
import dev.trueodds.source.java.guard.InputReads;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.support.Progress;
import dev.trueodds.support.UserText;
import dev.trueodds.support.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Groups the inputs that may share a graph. A grouping is only a guess, made from a few short
 * plays; the {@link Explorer} finds out whether it holds.
 */
final class Families {
  /** A probe ends after so many steps that read nothing new. */
  private static final int QUIET_STEPS = 8;

  private static final int RUNS_PER_STEP = 16;

  private Families() {}

  static List<int[]> guess(ModelClass model, List<Instance> instances, Progress progress) {
    if (instances.size() < 2) {
      return singles(instances.size());
    }
    return model
        .code()
        .watched(
            copy -> {
              long read = 0;
              for (int position : new int[] {0, instances.size() / 2, instances.size() - 1}) {
                Instance instance = instances.get(position);
                if (ModelClass.effect(instance) == null) {
                  read |= probe(model.bind(copy.type(), instance.input()));
                }
              }
              noteFixed(instances.get(0), read, progress);
              noteFixed(instances.get(instances.size() - 1), read, progress);
              return by(read, instances, progress);
            },
            effect -> apart(instances.size(), "the model " + effect, progress));
  }

  /** The inputs that some steps of the instance read. Nothing else may use it. */
  static long probe(Instance instance) {
    Model<Object> game = ModelClass.game(instance);
    DirectPlay play = new DirectPlay(null);
    SplittableRandom random = new SplittableRandom(0);
    List<Object> next = new ArrayList<>();
    long read = 0;
    Watch watch = Watch.current();
    for (int quiet = 0; quiet < QUIET_STEPS; quiet++) {
      Object state = next.isEmpty() ? null : next.get(random.nextInt(next.size()));
      next.clear();
      play.credit = RUNS_PER_STEP;
      InputReads.take(game);
      watch.enter("the step", instance.input());
      try {
        play.mean(
            dice -> {
              Object found =
                  state == null
                      ? ((Model<?>) instance.model()).start(dice)
                      : game.step(state, dice);
              if (found != null) {
                next.add(found);
              }
              return 0;
            });
      } catch (RuntimeException | StackOverflowError | AssertionError | ModelMistake e) {
        // The explorer meets it too, and can say where.
        return read;
      } finally {
        watch.leave();
      }
      long more = state == null ? 0 : InputReads.of(game) & ~read;
      quiet = more == 0 ? quiet : -1;
      read |= more;
    }
    return read;
  }

  private static void noteFixed(Instance instance, long read, Progress progress) {
    if (instance.model().getClass() == instance.rules().getClass()) {
      InputReads.fields(
              instance.model(), InputReads.differences(instance.model(), instance.rules()) & read)
          .stream()
          .filter(field -> Anatomy.isImmutable(Anatomy.read(field, instance.model())))
          .findFirst()
          .ifPresent(
              field ->
                  progress.note(
                      "rules() fixes "
                          + field.getName()
                          + ", which the step reads, so inputs that differ in it are solved apart"));
    }
  }

  /** Groups the instances that agree in those inputs. */
  static List<int[]> by(long read, List<Instance> instances, Progress progress) {
    return Instance.families(
        instances,
        instance -> {
          String effect = ModelClass.effect(instance);
          if (effect == null) {
            return new InputReads.Seen(ModelClass.game(instance), read);
          }
          noteApart("the model " + effect, progress);
          return new Object();
        });
  }

  static List<int[]> apart(int size, String cause, Progress progress) {
    noteApart(cause, progress);
    return singles(size);
  }

  private static void noteApart(String cause, Progress progress) {
    progress.note("inputs are solved apart, since " + UserText.escape(cause, 200));
  }

  static List<int[]> singles(int size) {
    return IntStream.range(0, size).mapToObj(i -> new int[] {i}).toList();
  }

  /** The first alone, and two halves of the rest. */
  static List<int[]> halves(int size) {
    return Stream.of(
            IntStream.of(0), IntStream.range(1, size / 2 + 1), IntStream.range(size / 2 + 1, size))
        .map(IntStream::toArray)
        .filter(part -> part.length > 0)
        .toList();
  }
}
