package dev.trueodds.number;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeptDigitsTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0.000",
    "2/3, 0.667",
    "1e-4, 0.000",
    "2e-5/3, 6.667e-6",
    "-2e-400/3, -6.667e-401",
    "1e-30, 1.000e-30",
    "9.9996e-20, 1.000e-19",
    "1.2345e-9, 1.234e-9"
  })
  void aSmallNumberHasItsPlacesAfterItsFirstDigit(String number, String text) {
    assertThat(Decimals.keepingDigits(NumberText.parse(number), 3)).isEqualTo(text);
  }
}
