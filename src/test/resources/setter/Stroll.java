import dev.trueodds.model.*;
import java.util.List;

@Statement(
    title = "Stroll",
    rules = "Walk at random on a tree from node 1. Print the expected steps to reach node n.")
@Cases(max = 1000, total = "n", totalAtMost = 200000)
@Output(digits = 0, exact = true)
@Sample(input = "1\n3\n1 2\n2 3", answer = "4")
record Stroll(
    @Range(min = 2, max = 200000) int n,
    @Length("n - 1") @Graph(nodes = "n", kind = Graph.Kind.TREE) List<Edge> edges)
    implements Model<Integer> {
  record Edge(@Range(min = 1, max = 200000) int u, @Range(min = 1, max = 200000) int v) {}

  public Integer start(Play play) {
    return 1;
  }

  public Integer step(Integer at, Play play) {
    if (at == n) {
      return play.end();
    }
    play.reward(1);
    List<Edge> near = edges.stream().filter(e -> e.u == at || e.v == at).toList();
    Edge taken = near.get(play.roll(near.size()) - 1);
    return taken.u + taken.v - at;
  }
}
