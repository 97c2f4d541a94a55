package dev.trueodds.source.java.states;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A state that is no record, but can say what it holds. */
public interface HasVariables {
  Map<String, @Nullable Object> variables();
}
