package dev.trueodds;

import dev.trueodds.certify.Certificate;
import dev.trueodds.inputs.Signature;
import dev.trueodds.report.CertifyReport;
import dev.trueodds.report.Style;
import dev.trueodds.support.Wording;
import java.util.List;

/** How a function did on every input of a domain. */
public final class Certification {
  private final Certificate certificate;
  private final Signature signature;

  Certification(Certificate certificate, Signature signature) {
    this.certificate = certificate;
    this.signature = signature;
  }

  /** Whether it is proved within the tolerance on all of them. */
  public boolean certified() {
    return certificate.certified();
  }

  /** How many inputs were covered. */
  public long inputs() {
    return certificate.coverage().inputs();
  }

  /** How many of them fail. */
  public long failures() {
    return certificate.coverage().failures();
  }

  /** The failing inputs, worst first; at most 100. */
  public List<Inputs> failing() {
    return certificate.failing().stream()
        .map(finding -> new Inputs(signature, signature.parse(finding.input())))
        .toList();
  }

  /** A proven bound on the error of every input. */
  public ExactValue bound() {
    return new ExactValue(certificate.errors().bound());
  }

  /** The report that {@code certify} prints. */
  @Override
  public String toString() {
    return new CertifyReport(certificate, Wording.LIBRARY).text(Style.PLAIN);
  }
}
