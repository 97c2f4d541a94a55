package dev.trueodds.source.python;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.trueodds.model.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Messages to and from a Python process: one line of JSON each. */
public final class Pipe {
  private static final ObjectMapper JSON = new ObjectMapper();
  private final BlockingQueue<JsonNode> received = new LinkedBlockingQueue<>();
  private final OutputStream out;

  /**
   * A thread of its own reads, so that the end of the other process is seen also during long work.
   */
  public Pipe(InputStream in, OutputStream out, Runnable atEnd) {
    this.out = out;
    Thread reader =
        new Thread(
            () -> {
              try {
                JSON.readerFor(JsonNode.class)
                    .<JsonNode>readValues(in)
                    .forEachRemaining(received::add);
              } catch (IOException | RuntimeException e) {
                // Whoever waits is told below.
              } finally {
                received.add(MissingNode.getInstance());
                atEnd.run();
              }
            },
            "trueodds-pipe");
    reader.setDaemon(true);
    reader.start();
  }

  public synchronized void send(Map<String, ?> message) {
    try {
      out.write(JSON.writeValueAsBytes(message));
      out.write('\n');
      out.flush();
    } catch (IOException e) {
      throw ended();
    }
  }

  public JsonNode take() {
    try {
      JsonNode message = received.take();
      if (message.isMissingNode()) {
        received.add(message);
        throw ended();
      }
      return message;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RefusedException("interrupted", e);
    }
  }

  private static RefusedException ended() {
    return new RefusedException("the Python process has ended");
  }
}
