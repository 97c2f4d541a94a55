package dev.trueodds.source.python;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.model.RefusedException;
import dev.trueodds.support.InputText;
import dev.trueodds.support.UserText;
import java.io.IOException;
import java.util.Map;

/** Calls into Python, one at a time, for as long as it waits for them. */
public final class Calls implements AutoCloseable {
  private final Pipe pipe;
  private boolean closed;

  public Calls(Pipe pipe) {
    this.pipe = pipe;
  }

  /** A process that loads model files. It ends when this one does, as its input closes. */
  static Calls toWorker(String python) {
    try {
      Process worker =
          new ProcessBuilder(python, "-m", "trueodds._worker")
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      return new Calls(new Pipe(worker.getInputStream(), worker.getOutputStream(), () -> {}));
    } catch (IOException e) {
      throw new RefusedException("cannot start " + python + ": " + InputText.reason(e), e);
    }
  }

  public synchronized JsonNode ask(Map<String, ?> call) {
    if (closed) {
      throw new RefusedException("nobody waits for this work");
    }
    pipe.send(call);
    JsonNode reply = pipe.take();
    if (reply.has("refused")) {
      String message = UserText.printable(reply.get("refused").asText());
      throw reply.path("large").asBoolean()
          ? new TooLargeException(message)
          : new RefusedException(message);
    }
    return reply.path("result");
  }

  @Override
  public synchronized void close() {
    closed = true;
  }
}
