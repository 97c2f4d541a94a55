package dev.trueodds.support;

import org.jspecify.annotations.Nullable;

/**
 * What a user can set or ask for. A message refers to one, and each front end has its own name for
 * it.
 */
public enum Control {
  AS,
  BITS,
  BOUNDS("bounds()"),
  CALL_LIMIT,
  CLASSPATH,
  DIGITS,
  DISTRIBUTION,
  ERROR,
  EXPLAIN,
  FAILURES,
  FIND("find()"),
  FORCE,
  FORMAT,
  FROM,
  LONG_RUN("longRun()"),
  MAX_STATES,
  MOD,
  NO_EXACT,
  OPTIMIZE("optimize()"),
  POLICY,
  PROOF,
  PROPERTIES,
  PROPERTY("property()"),
  QUANTILE("quantile()"),
  SHARD,
  SOLUTION,
  STREAM,
  TOLERANCE("tolerance()"),
  UP_TO;

  /** The library's method for it, if it has one. */
  final @Nullable String method;

  Control() {
    this(null);
  }

  Control(@Nullable String method) {
    this.method = method;
  }
}
