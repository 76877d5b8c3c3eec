package dev.orderproducer.input.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class BytesTest {
  @Test
  void aByteIsFoundWhereAStringFindsIt() {
    byte[] alphabet = {0, 1, '\n', 0x0B, 0x7F, (byte) 0x80, (byte) 0x81, (byte) 0x8A, (byte) 0xFF};
    Random random = new Random(1);
    for (int round = 0; round < 50_000; round++) {
      byte[] bytes = new byte[random.nextInt(40)];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = alphabet[random.nextInt(alphabet.length)];
      }
      byte wanted = alphabet[random.nextInt(alphabet.length)];
      int to = random.nextInt(bytes.length + 1);
      int from = random.nextInt(to + 1);

      assertThat(Bytes.indexOf(bytes, wanted, from, to))
          .isEqualTo(new String(bytes, 0, to, ISO_8859_1).indexOf(wanted & 0xFF, from));
    }
  }
}
