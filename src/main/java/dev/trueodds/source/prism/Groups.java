package dev.trueodds.source.prism;

import dev.trueodds.support.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A model's commands, numbered group by group and within a group part by part. A group is an
 * action, with a part for each module that has it; or one module's commands without an action.
 */
final class Groups {
  final List<Rule> rules = new ArrayList<>();
  final Sieve sieve;

  /** For each command: where each part of its group starts, and then where the group ends. */
  final int[][] parts;

  /** The most parts that a group has. */
  final int widest;

  Groups(Modules modules) {
    Map<String, Map<String, List<Rule>>> byAction = new LinkedHashMap<>();
    for (Rule rule : modules.rules) {
      byAction
          .computeIfAbsent(
              rule.action.isEmpty() ? " " + rule.module : rule.action,
              action -> new LinkedHashMap<>())
          .computeIfAbsent(rule.module, module -> new ArrayList<>())
          .add(rule);
    }
    parts = new int[modules.rules.size()][];
    for (Map<String, List<Rule>> group : byAction.values()) {
      IntList starts = new IntList();
      for (List<Rule> part : group.values()) {
        starts.add(rules.size());
        rules.addAll(part);
      }
      starts.add(rules.size());
      Arrays.fill(parts, starts.get(0), rules.size(), starts.toArray());
    }
    widest = byAction.values().stream().mapToInt(Map::size).max().orElse(0);
    sieve = new Sieve(rules, modules.variables);
  }
}
