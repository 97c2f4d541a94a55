package dev.trueodds.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.Programs;
import dev.trueodds.ask.Solver;
import dev.trueodds.audit.Audit;
import dev.trueodds.cli.Run;
import dev.trueodds.equations.Budget;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.Problem;
import dev.trueodds.source.java.RecordProblem;
import dev.trueodds.support.Wording;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The HTML pages in a real browser. */
class PagesIT {
  private static final String HOSTILE = "<img src=x onerror=alert(1)>";

  record Markup() implements Model<String> {
    @Override
    public String start(Play play) {
      return HOSTILE;
    }

    @Override
    public String step(String state, Play play) {
      return play.end(play.chance(1, 3));
    }
  }

  @Test
  void pagesShowTheVerdictFirstAndKeepTextAsText(@TempDir Path folder) throws IOException {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(new File(Programs.find("chromium")))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    ChromeDriverService service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(new File(Programs.find("chromedriver")))
            .build();
    Path audit = folder.resolve("audit.html");
    Path certify = folder.resolve("certify.html");
    Run.of("audit", "orange-juice", "100 2 -2 2 100 2 -2 1", "--html", audit.toString()).answer();
    Run.of("certify", "hey-kakao", "k=90", "--html", certify.toString()).answer();
    Problem problem = RecordProblem.of("markup", Markup.class);
    Path markup =
        Files.writeString(
            folder.resolve("markup.html"),
            new AuditReport(
                    Audit.of(
                        new Solver(problem, Budget.DEFAULT),
                        problem.signature().parse(""),
                        Tolerance.DEFAULT,
                        53),
                    Wording.LIBRARY)
                .html());
    ChromeDriver browser = new ChromeDriver(service, options);
    try {
      for (Path page : List.of(audit, certify)) {
        browser.get(page.toUri().toString());
        assertThat(Files.size(page)).isLessThan(2_000_000);
        assertThat(browser.findElement(By.cssSelector("main > :first-child")).getText())
            .startsWith(page.equals(audit) ? "Within tolerance" : "Certified");
        assertThat(
                (Long)
                    browser.executeScript(
                        "return document.querySelectorAll('rect > title').length"))
            .isGreaterThan(9000);
        assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
            .isEqualTo(0L);
        assertThat(browser.findElement(By.tagName("svg")).getSize().getHeight()).isGreaterThan(200);
      }
      browser.get(markup.toUri().toString());
      assertThat(browser.findElements(By.tagName("img"))).isEmpty();
      assertThat(browser.findElement(By.tagName("main")).getText())
          .contains(HOSTILE, "standing in");
    } finally {
      browser.quit();
    }
  }
}
