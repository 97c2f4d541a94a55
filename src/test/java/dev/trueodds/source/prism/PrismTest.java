package dev.trueodds.source.prism;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PrismTest {
  /** A walk on 0..3 from 1, with a choice of a fair step or a jump that mostly fails. */
  private static final String WALK =
      """
      mdp
      const int TOP = 3;
      formula inside = x > 0 & x < TOP;
      module walk
        x : [0..TOP] init 1;
        [step] inside -> 1/2 : (x'=x-1) + 0.5 : (x'=x+1);
        [jump] inside -> 0.4 : (x'=TOP) + 0.6 : (x'=0);
      endmodule
      label "top" = x = TOP;
      rewards "cost" [step] true : 2; x = 2 : 1; endrewards
      """;

  @TempDir Path folder;

  private Run solve(String model, String property, String... more) throws IOException {
    String file = Files.writeString(folder.resolve("m.prism"), model).toString();
    return Run.of(
        Stream.concat(
                Stream.of("solve", file, "--property", property, "--fraction"), Stream.of(more))
            .toArray(String[]::new));
  }

  private static String chain(String commands) {
    return "dtmc module m s : [0..3]; " + commands + " endmodule";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "Pmax=? [ F \"top\" ] # 2/5",
        "Pmin=? [ F \"top\" ] # 1/5",
        "Pmin=? [ G x>0 ] # 1/5",
        "Pmax=? [ X x=2 ] # 1/2",
        "Pmin=? [ F<=1 \"top\" ] # 0",
        "Pmin=? [ F<3 \"top\" ] # 1/5",
        "Pmax=? [ F[2,2] x=1 ] # 1/4",
        "Pmax=? [ F>=2 x=1 ] # 1/4",
        "Pmax=? [ x=1 U<=TOP (x=2) ] # 1/2",
        "Pmax=? [ G<=1 inside ] # 1/2",
        "Pmin=? [ x>0 W \"top\" ] # 1/5",
        "Rmax=? [ F !inside ] # 14/3",
        "R{\"cost\"}min=? [ F \"deadlock\" ] # 0",
        "R{1}max=? [ C<=2 ] # 7/2",
        "Tmax=? [ F !inside ] # 2",
        "Rmin=? [ F \"top\" ] # Infinity",
        "P>=0.2 [ F \"top\" ] # true",
        "P>0.2 [ F \"top\" ] # false",
        "P<0.4 [ F \"top\" ] # false",
        "P<=2/5 [ F \"top\" ] # true",
        "filter(max, Pmax=? [ F \"top\" ], inside) # 7/10",
        "filter(min, Pmax=? [ F \"top\" ]) # 0",
        "filter(exists, P>=1 [ F \"top\" ]) # true",
        "Pmax=? [ ((F \"top\")) ] # 2/5",
        "Pmax=? [ !(F \"top\") ] # 4/5",
        "Pmax=? [ x=1 ] # 1",
        "Rmax=? [ I=1 ] # 1/2",
        "Rmin=? [ I=1 ] # 0",
        "Rmax=? [ C ] # 14/3",
        "Rmax=? [ C<=0 ] # 0",
        "Pmax=? [ x=1 U[1,1] x=2 ] # 1/2",
        "Pmax=? [ !(x=1) & true ] # 0",
        "Pmax=? [ F \"top\" {x=2} ] # 7/10",
        "Pmax=? [ F \"top\" {inside}{min} ] # 2/5",
        "P>0.3 [ F \"top\" {inside} ] # false",
        "Pmax=? [ (x=1 | x=2) & true U (x=3 | false) ] # 2/5"
      })
  void propertiesWorkedOutByHand(String property, String answer) throws IOException {
    assertThat(solve(WALK, property).answer()).isEqualTo(answer);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "7/2 = 3.5",
        "(s+1)/49*49 = 1",
        "0.1+0.2 = 0.3",
        "-2^2 = 4",
        "2^3^2 = 512",
        "pow(-1.0, 3000000) = 1 & pow(-1, 3000001) = -1",
        "min(3) = 3 & max(s) = 0",
        "pow(s+2, 0.5) > 1.41421356237309504 & pow(s+2, 0.5) < 1.41421356237309505",
        "pow(2, 0.5) * pow(8, 0.5) = 4 & pow(2, 0.5) + pow(3, 0.5) = pow(5 + 2 * pow(6, 0.5), 0.5)",
        "pow(2, 0.5) < pow(3, 1/3) & pow(0.5, -1/3) = pow(4, 1/6) & pow(-pow(2, 0.5), 3) < -2.8",
        "pow(1e40 + 1, 0.5) > 1e20 & 1 / pow(3, 0.5) = pow(3, 0.5) / 3 & pow(8, 0.333333) < 2",
        "floor(pow(s+99, 0.5)) = 9 & ceil(pow(101, 0.5)) = 11 & round(-pow(2, 0.5)) = -1",
        "log(3, 2) > 1.5849625 & log(3, 2) < 1.5849626 & log(3, 0.5) < -1.58 & floor(log(pow(5, 0.5), 2)) = 1",
        "1-2-3 = -4",
        "pow(2, 70+s) - pow(2, 70) + 1 = 1",
        "(s+4000000000)*4000000000*4000000000 > 6e28",
        "pow(9/4, 1.5) = 27/8",
        "pow(2.0, -2) = 0.25",
        "round(-1.5) = -1 & floor(-1.5) = -2 & ceil(-1.5) = -1",
        "mod(s-7, 3) = 2",
        "func(max, 1, s, 2.5) = 2.5 & min(s, -1) = -1",
        "log(8, 4) = 1.5",
        "floor(log(1000, 10)) = 3 & ceil(log(1001, 10)) = 4 & round(log(31, 10)) = 1",
        "!s=1",
        "false => false => false",
        "(true <=> s=0) != false",
        "(s=0 ? 1 : 1/0) = 1",
        "true | false & false"
      })
  void expressionsAreExact(String truth) throws IOException {
    assertThat(solve(chain("[] s=0 -> (s'=(" + truth + ") ? 1 : 2);"), "P=? [ F s=1 ]").answer())
        .isEqualTo("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        // Decimals that add to 1 only in exact arithmetic; a threshold that is met exactly.
        "dtmc module m s:[0..3]; [] s=0 -> 0.6:(s'=1) + 0.3:(s'=2) + 0.1:(s'=3); endmodule # P=? [F s=3] # 1/10",
        "dtmc module m s:[0..3]; [] s=0 -> 0.6:(s'=1) + 0.3:(s'=2) + 0.1:(s'=3); endmodule # P>=0.9 [F s=1|s=2] # true",
        // A goal that may be missed; a negative reward; a free loop that never reaches the goal.
        "dtmc module m s:[0..2]; [] s=0 -> 0.9:(s'=1) + 0.1:(s'=2); endmodule rewards s=0:5; endrewards # R=? [F s=1] # Infinity",
        "dtmc module m s:[0..1]; [] s=0 -> 0.8:true + 0.2:(s'=1); endmodule rewards s=0:-2; endrewards # R=? [F s=1] # -10",
        "mdp module m s:[0..1]; [idle] s=0 -> true; [pay] s=0 -> (s'=1); endmodule rewards [pay] true:7; endrewards # Rmin=? [F s=1] # 7",
        // A value that iteration only approaches.
        "mdp module m s:[0..2]; [] s=0 -> 0.3:true + 0.5:(s'=1) + 0.2:(s'=2); [] s=0 -> 0.7:(s'=1) + 0.3:(s'=2); endmodule # Pmax=? [F s=1] # 5/7",
        // Overlapping commands of a DTMC are equally likely, and so are their rewards.
        "dtmc module m s:[0..2]; [a] s=0 -> (s'=1); [] s=0 -> (s'=2); [] s=0 -> (s'=2); endmodule rewards [a] true:6; endrewards # R=? [F s>0] # 2",
        // Synchronisation multiplies; renaming reaches into formulas; an action blocks until all
        // can take it.
        "dtmc formula idle = a=0; module A a:[0..2]; [go] idle -> 1/3:(a'=1) + 2/3:(a'=2); endmodule module B = A [a=b] endmodule # P=? [F a=1 & b=2] # 2/9",
        "dtmc global g:[0..2]; module A [go] true -> true; [] g=0 -> (g'=1); endmodule module B b:bool; [go] g=1 -> (b'=true); endmodule # T=? [F b] # 2",
        "dtmc prob p = 1/4; rate rate = 2; const double bad = 1/0; const double root = pow(2, 0.5); module m s:[0..2]; [] s=0 -> p:(s'=rate>root?1:0) + 1-p:(s'=2); endmodule # P=? [F s=1] # 1/4",
        // Two closed classes, one of period 2; a condition; a bound far above the limit on states.
        "dtmc module m s:[0..3]; [] s=0 -> 1/4:(s'=1) + 3/4:(s'=3); [] s=1 -> (s'=2); [] s=2 -> (s'=1); endmodule # S=? [s=1] # 1/8",
        "dtmc module m s:[0..1]; [a] s=0 -> 1/2:(s'=1) + 1/2:true; [] s=1 -> (s'=0); endmodule rewards [a] true:3; endrewards # R=? [S] # 2",
        "dtmc module m s:[0..3]; [] s=0 -> 1/2:(s'=1) + 1/4:(s'=2) + 1/4:(s'=3); [] s=1 -> 1/3:(s'=2) + 2/3:(s'=3); endmodule # P=? [F s=1 || F s=2] # 2/5",
        "dtmc module m s:[0..3]; [] s=0 -> 1/2:(s'=1) + 1/4:(s'=2) + 1/4:(s'=3); [] s=1 -> 1/3:(s'=2) + 2/3:(s'=3); endmodule # T=? [F s>1 || F s=2] # 7/5",
        "dtmc module m s:[0..93]; [] true -> (s'=mod(s+1,94)); endmodule rewards s=0:1; endrewards # R=? [C<=200000] # 2128",
        "dtmc module m s:[0..5]; t:bool; [] s>0 -> (s'=s-1); endmodule init s<4 & !t endinit # filter(max, T=? [F s=0], \"init\") # 3",
        "dtmc module m a:[0..2000000000]; b:[-2000000000..0]; c:[0..2000000000]; [] c<3 -> 0.5:(c'=c+1) + 0.5:(a'=5) & (b'=-7); endmodule # T=? [F c=3] # 6"
      })
  void modelsWorkedOutByHand(String model, String property, String answer) throws IOException {
    assertThat(solve(model, property).answer()).isEqualTo(answer);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "[] s=0 -> 0.33:(s'=1) + 0.66:(s'=2); # m.prism:1:27: the probabilities add to 99/100 # in state (s=0)",
        "[] true -> (s'=s+1); # sets s to 4, out of its range 0..3 # in state (s=3)",
        "[] s=0 -> pow(1/3,0.5):(s'=1) + 1-pow(1/3,0.5):true; # irrational # m.prism:1:37",
        "[] s=0 -> -1:(s'=1) + 2:true; # -1 is negative # (s=0)",
        "[] s=0 -> (s'=s/1); # type error # m.prism:1:41",
        "[] s+1 -> true; # expected a Boolean # m.prism:1:30",
        "[] ss=0 -> true; # unknown name ss # did you mean s",
        "[] s=0 -> (s'=1) # syntax error at # endmodule",
        "[] 1/s>0 -> true; # division by zero # (s=0)",
        "endmodule formula f=g; formula g=f+1; module n # circular definition # f -> g -> f",
        "endmodule module n [] true -> (s'=1); # cannot update s # belongs to m",
        "endmodule system m endsystem module n # system # not supported",
        "endmodule ctmc module n # continuous time # not supported",
        "[] s=0 -> [0.2,0.4]:(s'=1) + [0.6,0.8]:true; # interval # not supported",
        "endmodule formula f=1; module n = m [s=t, f=g] endmodule module o # formula f # renamed",
        "endmodule rewards [go] true:1; endrewards module n # no command has the action go # m.prism:1:46",
        "endmodule rewards \"r\" endrewards rewards \"r\" endrewards module n # two reward structures # \"r\""
      })
  void modelErrorsGiveTheirPlace(String commands, String first, String second) throws IOException {
    solve(chain(commands), "P=? [ F s=1 ]").assertRefused(first, second);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "S=? [ x=1 ] # long-run",
        "Rmax=? [ S ] # long-run",
        "Pmax=? [ F P>0 [ X x=1 ] ] # nested property",
        "Pmax=? [ F G x=1 ] # LTL",
        "Rmax=? [ F<=2 x=0 ] # not supported",
        "Pmax=? [ F x=0 || F x=2 ] # conditional",
        "Pmax=? [ (F x=0) & (G x<3) ] # LTL",
        "Pmax=? [ x=1 & X x=2 ] # LTL",
        "Pmax=? [ F^{rew{\"cost\"}<=2} x=0 ] # reward-bounded",
        "<<>> Pmax=? [ F x=0 ] # strategy operator",
        "[[*]] Pmax=? [ F x=0 ] # strategy operator",
        "Pmax=? [ x=0 U x=1 U x=2 ] # LTL",
        "multi(Pmax=? [ F x=0 ], P>0.5 [ F x=1 ]) # multi-objective",
        "quantile (min A, Pmax>0.5 [ F<=A x=0 ]) # quantile",
        "E [ F x=0 ] # CTL or LTL property (E)",
        "Pminmax=? [ F x=0 ] # interval model's property (Pminmax)",
        "P(exact)=? [ F x=0 ] # a modifier of P",
        "R{1}/{2}max=? [ S ] # a ratio of rewards",
        "Pmax=? [ F (x=0) & ] # syntax error at ']'",
        "Pmax=? [ F x=0 ] Pmin=? [ F x=0 ] # a second property",
        "Pmax=? [ F x=0 ]; x=1 # a second property",
        "P=? [ F x=0 ] # Pmin=? or Pmax=?",
        "filter(avg, Pmax=? [ F x=0 ]) # not supported",
        "1 - Pmax=? [ F x=0 ] # not supported",
        "Pmax=? [ F \"tpo\" ] # did you mean \"top\"",
        "R{\"x\"}max=? [ F x=0 ] # no reward structure"
      })
  void whatIsNotSupportedIsRefusedByName(String property, String words) throws IOException {
    solve(WALK, property).assertRefused("--property:1:", words);
  }

  @Test
  void limitsAreRefusedQuickly() throws IOException {
    solve(
            chain("[] " + "(".repeat(5000) + "true" + ")".repeat(5000) + " -> true;"),
            "P=? [ F s=1 ]")
        .assertRefused("limit of 200");
    solve(chain("[] " + "!".repeat(100_000) + "true -> true;"), "P=? [ F s=1 ]")
        .assertRefused("m.prism");
    solve(chain("[] pow(2, pow(10, 12)) > s -> true;"), "P=? [ F s=1 ]")
        .assertRefused("longer than the limit");
    solve(" ".repeat(Syntax.MAX_CHARACTERS + 1), "P=? [ F s=1 ]").assertRefused("4 MB");
  }

  @Test
  void aBuiltInProblemRestatedGivesTheSameFraction() {
    assertThat(
            Run.of(
                    "solve",
                    "examples/dice-gamble.prism",
                    "--const",
                    "n=10",
                    "--properties",
                    "examples/dice-gamble.props",
                    "--property",
                    "prize",
                    "--fraction")
                .answer())
        .isEqualTo("615979625/186624");
    assertThat(
            Run.line(
                    "solve examples/dice-gamble.prism n=3 --properties examples/dice-gamble.props --fraction")
                .answer()
                .lines())
        .containsExactly("prize: 7375/6", "worst: 7375/6", "ends: true");
  }

  @Test
  void constantsAreInputsForEveryCommand() throws IOException {
    String file =
        Files.writeString(
                folder.resolve("coin.pm"),
                "\uFEFFdtmc\r\nconst double p; const int n;\r\nmodule m s:[0..n]; [] s<n -> p:(s'=s+1) + 1-p:true; endmodule",
                UTF_16LE)
            .toString();
    Function<String, Run> run =
        line ->
            Run.of(
                Arrays.stream(line.split(" ", -1))
                    .map(
                        word ->
                            word.equals("FILE")
                                ? file
                                : word.equals("DIR") ? folder.resolve("set").toString() : word)
                    .toArray(String[]::new));
    assertThat(
            run.apply(
                    "solve FILE --const p=0.3,n=1:2:3 --property T=?[F(s=n)] --fraction --format csv")
                .answer()
                .lines())
        .containsExactly("p,n,answer", "0.3,1,10/3", "0.3,3,10");
    assertThat(run.apply("certify FILE p=0.1..1:0.1 n=1..5 --property T=?[F(s=n)]").answer())
        .contains("all 50 inputs");
    assertThat(
            run.apply("audit FILE p=1/3 n=4 --property T=?[F(s=n)] --format json")
                .json()
                .get("exact")
                .textValue())
        .isEqualTo("12");
    run.apply("golden write FILE p=0.1..1:0.1 n=1..5 --property T=?[F(s=n)] --out DIR").answer();
    assertThat(run.apply("golden check DIR").answer()).endsWith("ok");
    assertThat(run.apply("judge FILE p=1 n=2 --property T=?[F(s=n)] -- echo 2").answer())
        .startsWith("accepted");
    run.apply("certify FILE p=1 --property T=?[F(s=n)]").assertRefused("n has no declared limits");
  }

  @Test
  void aMutatedModelGivesAnAnswerOrACleanError() throws IOException {
    List<String> tokens =
        Pattern.compile("\"\\w+\"|\\w+'?|->|\\.\\.|<=|\\S")
            .matcher(WALK + " § Pmin=? [ x>0 U<=3 \"top\" ]")
            .results()
            .map(java.util.regex.MatchResult::group)
            .toList();
    int answered = 0;
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed * 7919L);
      List<String> mutated = new ArrayList<>(tokens);
      int at = random.nextInt(mutated.size());
      String other = tokens.get(random.nextInt(tokens.size())).replace("§", "");
      mutated.set(
          at,
          mutated.get(at).equals("§")
              ? "§"
              : List.of("", other, other + " " + mutated.get(at), "0", "-1")
                  .get(random.nextInt(5)));
      String[] parts = String.join(" ", mutated).replace("0 . ", "0.").split("§", -1);
      Run run = solve(parts[0], parts[1], "--max-states", "1000");
      assertThat(run.exit()).as("seed %d: %s", seed, run.err()).isIn(0, 2);
      answered += run.exit() == 0 ? 1 : 0;
    }
    assertThat(answered).isGreaterThan(10);
  }

  @Test
  void aPropertyThatWasNotAskedForBlocksNothing() throws IOException {
    String file =
        Files.writeString(
                folder.resolve("m.props"),
                """
        const int K; label "broken" = x + ;
        Pmax=? [ F<=K "top" ]
        E [ F x=0 ] multi(Pmax=? [ F x=0 ], P>=0.1 [ G x>0 ])
        Pmax=? [ F (x=0 ]
        Pmax=? [ F "top" ] Pmax=? [ F "top" ]
        "low": R{"cost"}min=?
          [ F "deadlock" ];
        Pmin=? [ F "top" ]
        """)
            .toString();
    assertThat(solve(WALK, "5", "--properties", file).answer()).isEqualTo("2/5");
    assertThat(solve(WALK, "low", "--properties", file).answer()).isEqualTo("0");
    assertThat(solve(WALK, "8", "--properties", file, "K=3").answer()).isEqualTo("1/5");
    solve(WALK, "1", "--properties", file).assertRefused("K is missing");
    solve(WALK, "3", "--properties", file).assertRefused("m.props:3:13", "multi-objective");
    solve(WALK, "4", "--properties", file).assertRefused("m.props:4:", "syntax error");
    Run all =
        Run.of(
            "solve",
            folder.resolve("m.prism").toString(),
            "K=1",
            "--properties",
            file,
            "--fraction");
    assertThat(all.exit()).isEqualTo(2);
    assertThat(all.out().lines()).hasSize(5).contains("low: 0");
    assertThat(all.err()).hasLineCount(3);
  }
}
