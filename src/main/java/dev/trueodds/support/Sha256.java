package dev.trueodds.support;

import dev.trueodds.model.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.apache.commons.codec.digest.DigestUtils;

/** The hash by which files are known. */
public final class Sha256 {
  private Sha256() {}

  public static String of(byte[] bytes) {
    return DigestUtils.sha256Hex(bytes);
  }

  /** Reads the file as a stream, so it may be of any length. */
  public static String of(Path file) {
    try (InputStream bytes = InputText.open(file)) {
      return DigestUtils.sha256Hex(bytes);
    } catch (IOException e) {
      throw new RefusedException("cannot read " + file + ": " + InputText.reason(e), e);
    }
  }
}
