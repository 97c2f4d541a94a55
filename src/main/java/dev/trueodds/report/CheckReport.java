package dev.trueodds.report;

import dev.trueodds.mark.Checker;
import dev.trueodds.support.UserText;
import java.io.StringWriter;
import java.util.Optional;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A checker's result in testlib's words. */
public record CheckReport(Checker.Result result) {
  public String line() {
    return switch (result.outcome()) {
          case ACCEPTED -> "ok ";
          case WRONG -> "wrong answer ";
          case MALFORMED -> "wrong output format ";
          case ANSWER_AT_FAULT -> "FAIL ";
        }
        + result.message();
  }

  /** What the contestant may see of a rejection: nothing of the answer. */
  public Optional<String> forContestant() {
    return switch (result.outcome()) {
      case WRONG -> Optional.of("Wrong answer.\n");
      case MALFORMED -> Optional.of("The output is not in the required format.\n");
      case ACCEPTED, ANSWER_AT_FAULT -> Optional.empty();
    };
  }

  /** The form that {@code -appes} asks for. */
  public String xml() {
    String outcome =
        switch (result.outcome()) {
          case ACCEPTED -> "accepted";
          case WRONG -> "wrong-answer";
          case MALFORMED -> "presentation-error";
          case ANSWER_AT_FAULT -> "fail";
        };
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("result");
      xml.writeAttribute("outcome", outcome);
      xml.writeCharacters(UserText.escape(result.message(), 1000));
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }
}
