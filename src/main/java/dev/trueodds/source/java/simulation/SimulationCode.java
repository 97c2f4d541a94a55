package dev.trueodds.source.java.simulation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.trueodds.inputs.Input;
import dev.trueodds.model.Play;
import dev.trueodds.model.RefusedException;
import dev.trueodds.model.Simulation;
import dev.trueodds.source.java.declare.ModelClass;
import dev.trueodds.source.java.guard.Anatomy;
import dev.trueodds.source.java.guard.Effect;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.source.java.guard.PlayCopy;
import dev.trueodds.source.java.simulation.code.Rewritten;
import dev.trueodds.source.java.simulation.run.Draws;
import dev.trueodds.source.java.simulation.run.Machine;
import dev.trueodds.source.java.simulation.run.Saver;
import dev.trueodds.source.java.simulation.run.Snapshots;
import dev.trueodds.support.UserText;
import dev.trueodds.support.Watch;
import dev.trueodds.support.Watchdog;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The copies of one simulation's classes. Static fields are constants until the guard sees one
 * change; that one is then thawed, which makes it part of the state. Thread-safe.
 */
public final class SimulationCode {
  private final ModelClass model;
  private final Method run;
  private final Rewritten code;
  private final Supplier<PlayCopy> plainCopies;
  private final Map<List<Object>, Rewritten.Usage> usages = new ConcurrentHashMap<>();
  private volatile Form form;
  private volatile @Nullable PlayCopy plain;

  /** The classes with some fields thawed. While there are none, one copy serves all inputs. */
  private final class Form {
    final Set<String> thawed;
    final Supplier<PlayCopy> copies;
    final PlayCopy shared;
    final AtomicInteger sharedSeeds = new AtomicInteger();

    Form(Set<String> thawed) {
      this.thawed = thawed;
      code.requireInitialisersApart(thawed);
      copies = model.code().plays(name -> code.pausable(name, thawed), true, thawed);
      shared = copies.get();
    }
  }

  public SimulationCode(ModelClass model) {
    this.model = model;
    run = runOf(model.type());
    code = new Rewritten(model.type(), run, model.code()::classFile);
    plainCopies = model.code().plays(code::plain, false, Set.of());
    form = new Form(Set.of());
  }

  private static Method runOf(Class<?> type) {
    return Stream.of(type.getMethods())
        .filter(
            method ->
                method.getName().equals("run")
                    && !method.isBridge()
                    && !method.getDeclaringClass().isInterface()
                    && List.of(method.getParameterTypes()).equals(List.of(Play.class)))
        .findFirst()
        .orElseThrow(
            () -> new RefusedException(type.getSimpleName() + " must have a run(Play) of its own"));
  }

  /** Whether a simulation's results are named outcomes. */
  public static boolean isNamed(Class<?> simulation) {
    Class<?> result = runOf(simulation).getReturnType();
    return !Number.class.isAssignableFrom(result)
        && result != Boolean.class
        && result != Void.class;
  }

  boolean isNamed() {
    return isNamed(model.type());
  }

  public boolean keepsStatics() {
    return !form.thawed.isEmpty();
  }

  /** Whether it neither returns nor rewards anything. */
  public boolean isSilent() {
    return run.getReturnType() == Void.class && !code.rewards();
  }

  /** Whether its total is sure to be 0 or 1. */
  public boolean isYesOrNo() {
    return run.getReturnType() == Boolean.class && !code.rewards();
  }

  /** For one play as it was compiled. */
  Simulation<?> plain(Input input) {
    PlayCopy copy = plain == null || keepsStatics() ? plainCopies.get() : plain;
    plain = copy;
    return (Simulation<?>) model.inputs().create(copy.load(model.type().getName()), input);
  }

  /**
   * Does some work with a new stepper, and again if that shows a static field to change or a
   * counter to be none. A call must be under watch whenever the work runs the user's code.
   *
   * @param counters whether a running total may be paid as a reward
   */
  public <T> T stepping(Input input, boolean counters, BiFunction<Stepper, Draws, T> work) {
    Set<Integer> state = new TreeSet<>();
    while (true) {
      Form now = form;
      PlayCopy copy = now.thawed.isEmpty() ? now.shared : now.copies.get();
      Draws draws =
          new Draws(
              copy::isInitialising, now.thawed.isEmpty() ? now.sharedSeeds : new AtomicInteger());
      boolean adds = counters && Number.class.isAssignableFrom(run.getReturnType());
      Rewritten.Usage usage =
          usages.computeIfAbsent(
              List.of(adds, Set.copyOf(state)), unused -> code.usage(adds, state));
      try {
        T result =
            draws.asCurrent(
                () -> work.apply(stepper(copy, now.thawed, draws, usage, input), draws));
        if (copy.effect() == null) {
          return result;
        }
        thaw(now, copy, new Effect(copy.effect()));
      } catch (Saver.NoCounter e) {
        state.add(e.slot);
      } catch (Effect e) {
        thaw(now, copy, e);
      } catch (RefusedException e) {
        // Another thread may have been stopped in an initialiser of this copy.
        if (copy.effect() == null) {
          throw e;
        }
        thaw(now, copy, new Effect(copy.effect()));
      }
    }
  }

  private synchronized void thaw(Form failed, PlayCopy copy, Effect effect) {
    String field = copy.wanted();
    if (field == null || failed.thawed.contains(field)) {
      throw new RefusedException(
          "the simulation "
              + UserText.escape(String.valueOf(effect.getMessage()), 300)
              + Watchdog.place(effect.getStackTrace())
              + ", which cannot be made exact: a play may use only its inputs, its draws, and numbers, strings and collections",
          effect);
    }
    if (!form.thawed.contains(field)) {
      form =
          new Form(
              Stream.concat(form.thawed.stream(), Stream.of(field)).collect(Collectors.toSet()));
    }
  }

  private Stepper stepper(
      PlayCopy copy, Set<String> thawed, Draws draws, Rewritten.Usage usage, Input input) {
    Watch watch = Watch.current();
    watch.enter("the simulation's constructor or an initialiser", input);
    try {
      List<Snapshots.Root> roots = roots(copy, thawed);
      Object simulation = model.inputs().create(copy.load(model.type().getName()), input);
      watch.beat();
      Machine machine = new Machine(code.layout(), usage.uses(), draws, copy::load);
      return new Stepper(
          simulation,
          machine,
          draws,
          new Snapshots(machine, roots, copy::sealed, simulation),
          usage,
          isNamed());
    } catch (ModelMistake | LinkageError e) {
      throw new RefusedException(
          "cannot start the simulation: "
              + ModelMistake.describe(requireNonNullElse(e.getCause(), e)),
          e);
    } catch (RefusedException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof Effect effect) {
          throw effect;
        }
      }
      throw e;
    } finally {
      watch.leave();
    }
  }

  /**
   * Reading them initialises their classes. An enum constant stays the same object, so its own
   * fields are taken.
   */
  private List<Snapshots.Root> roots(PlayCopy copy, Set<String> thawed) {
    List<Snapshots.Root> roots = new ArrayList<>();
    for (String owner : code.owners(thawed)) {
      for (Field field : copy.load(owner).getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) && thawed.contains(field.getName())) {
          field.setAccessible(true);
          Object value = Anatomy.read(field, null);
          if (field.isEnumConstant()) {
            Anatomy.fields(requireNonNull(value).getClass())
                .forEach(part -> roots.add(new Snapshots.Root(part, value)));
          } else {
            roots.add(new Snapshots.Root(field, null));
          }
        }
      }
    }
    return roots;
  }
}
