package dev.orderproducer.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The SHA-256 of a run of orders. Checkpoints store it, so what goes into it must never change. */
final class LoadDigest {
  private static final int NULL_LENGTH = -1;

  private final MessageDigest sha256;

  /** Gathers small fields. With a DataOutputStream in its place, the benchmark's load loses 5 %. */
  private final ByteBuffer pending = ByteBuffer.allocate(16 * 1024);

  private String topic = "";
  private byte[] topicBytes = {};

  LoadDigest() {
    try {
      sha256 = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256", e);
    }
  }

  void add(Order order) {
    if (!order.topic().equals(topic)) {
      topic = order.topic();
      topicBytes = topic.getBytes(UTF_8);
    }
    field(topicBytes);
    field(order.key());
    field(order.value());
    number(order.headers().size());
    for (Header header : order.headers()) {
      field(header.name().getBytes(UTF_8));
      field(header.value());
    }
  }

  /** The digest of the orders so far. More may be added afterwards. */
  String hex() {
    drain();
    try {
      return HexFormat.of().formatHex(((MessageDigest) sha256.clone()).digest());
    } catch (CloneNotSupportedException e) {
      throw new IllegalStateException("This Java's SHA-256 cannot be copied", e);
    }
  }

  private void field(byte @Nullable [] bytes) {
    number(bytes == null ? NULL_LENGTH : bytes.length);
    if (bytes == null) {
      return;
    }
    if (bytes.length <= pending.remaining()) {
      pending.put(bytes);
    } else {
      drain();
      sha256.update(bytes);
    }
  }

  private void number(int number) {
    if (pending.remaining() < Integer.BYTES) {
      drain();
    }
    pending.putInt(number);
  }

  private void drain() {
    sha256.update(pending.flip());
    pending.clear();
  }
}
