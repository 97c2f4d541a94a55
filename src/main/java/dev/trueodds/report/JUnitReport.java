package dev.trueodds.report;

import dev.trueodds.judge.JudgeResult;
import dev.trueodds.judge.Trial;
import dev.trueodds.support.UserText;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * What {@code judge} found, as one test suite with a test for each case that was run. The suite's
 * output is the report, which has the smallest failing input.
 */
public record JUnitReport(JudgeReport report) {
  private static final int MAX_NAME = 200;

  public String xml() {
    JudgeResult result = report.result();
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", UserText.escape(result.problem().name(), MAX_NAME));
      xml.writeAttribute("tests", Integer.toString(result.trials().size()));
      xml.writeAttribute("failures", Long.toString(result.failures()));
      xml.writeAttribute("errors", "0");
      xml.writeAttribute(
          "time",
          seconds(result.trials().stream().map(Trial::time).reduce(Duration.ZERO, Duration::plus)));
      for (Trial trial : result.trials()) {
        testCase(xml, trial);
      }
      xml.writeCharacters("\n  ");
      xml.writeStartElement("system-out");
      xml.writeCharacters(printable(report.text(Style.PLAIN)));
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private void testCase(XMLStreamWriter xml, Trial trial) throws XMLStreamException {
    JudgeResult result = report.result();
    xml.writeCharacters("\n  ");
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", UserText.escape(result.problem().name(), MAX_NAME));
    xml.writeAttribute(
        "name",
        UserText.escape(trial.test().name(), MAX_NAME)
            + JudgeReport.source(trial)
            + ": "
            + TextTable.brief(result.problem().signature(), trial.test().input()));
    xml.writeAttribute("time", seconds(trial.time()));
    if (!trial.accepted()) {
      xml.writeStartElement("failure");
      xml.writeAttribute("type", trial.verdict().label());
      xml.writeAttribute(
          "message",
          trial.verdict().label()
              + ": expected "
              + UserText.escape(JudgeReport.expected(trial), 2000)
              + ", output "
              + JudgeReport.output(trial));
      xml.writeCharacters(printable(report.details(trial).indented("")));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static String printable(String text) {
    return text.lines().map(line -> UserText.escape(line, 4000)).collect(Collectors.joining("\n"));
  }

  private static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
  }
}
