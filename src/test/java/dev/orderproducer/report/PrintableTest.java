package dev.orderproducer.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PrintableTest {
  @Test
  void everyByteInEveryPlaceIsJudgedRight() {
    for (int place = 0; place < 19; place++) {
      for (int value = 0; value < 256; value++) {
        byte[] bytes = " ~".repeat(10).substring(1).getBytes(UTF_8);
        bytes[place] = (byte) value;
        assertThat(Printable.isPlainAscii(bytes))
            .as("%d at %d", value, place)
            .isEqualTo(value >= ' ' && value <= '~');
      }
    }
  }
}
