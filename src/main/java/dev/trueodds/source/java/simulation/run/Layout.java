package dev.trueodds.source.java.simulation.run;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What rewriting found out about a simulation's classes. It holds for every copy of them.
 *
 * @param slots by their ids, as the sites are
 * @param entries the entry of each method that can pause, by "binary name of its class.name
 *     descriptor"
 * @param fields by "binary name of its class.name"
 * @param hashesAreUsual whether no hash table has a load factor of its own
 * @param comparesIdentity whether the code may use == on two strings or boxes
 */
public record Layout(
    List<Site> sites,
    List<Slot> slots,
    Map<String, Site> entries,
    Map<String, Slot> fields,
    Site start,
    boolean hashesAreUsual,
    boolean comparesIdentity) {
  /** Null for a field that the analysis did not meet. */
  @Nullable Slot of(Field field) {
    return fields.get(field.getDeclaringClass().getName() + "." + field.getName());
  }
}
