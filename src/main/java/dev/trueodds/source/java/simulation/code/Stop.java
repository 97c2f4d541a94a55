package dev.trueodds.source.java.simulation.code;

import dev.trueodds.source.java.simulation.run.Site;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;

/**
 * A {@link Site} in the code of a method.
 *
 * @param locals the verifier's types there, one for each local, and TOP after a long or a double
 * @param stack one for each value that is saved: at a call, those under its operands
 */
record Stop(Site site, int step, List<Object> locals, List<Object> stack) {
  /** As a {@link Slot} has it; 0 for what is not saved, since it is unusable or always null. */
  static char slotType(Object type) {
    if (type instanceof String) {
      return 'L';
    }
    return type.equals(Opcodes.INTEGER)
        ? 'I'
        : type.equals(Opcodes.LONG)
            ? 'J'
            : type.equals(Opcodes.FLOAT) ? 'F' : type.equals(Opcodes.DOUBLE) ? 'D' : 0;
  }

  /** With one entry for a long or a double, as frames have them. */
  static List<Object> compact(List<Object> types) {
    List<Object> compact = new ArrayList<>();
    for (int i = 0;
        i < types.size();
        i += slotType(types.get(i)) == 'J' || slotType(types.get(i)) == 'D' ? 2 : 1) {
      compact.add(types.get(i));
    }
    return compact;
  }
}
