package dev.orderproducer.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** The SHA-256 of a run of orders. Checkpoints store it, so what goes into it must never change. */
public final class LoadDigest {
  private static final int NULL_LENGTH = -1;

  private static final int SHORT_BYTES = 16;

  private final MessageDigest sha256;

  /** Gathers small fields, which the digest takes much faster together. */
  private final ByteBuffer pending = ByteBuffer.allocate(512);

  private long orders;

  public LoadDigest() {
    this(DigestUtils.getSha256Digest(), 0);
  }

  private LoadDigest(MessageDigest sha256, long orders) {
    this.sha256 = sha256;

    this.orders = orders;
  }

  /** The first half of the digest of a single order. */
  public static String shortDigestOf(Order order) {
    LoadDigest digest = new LoadDigest();
    digest.add(order);
    return HexFormat.of().formatHex(digest.finish().array(), 0, SHORT_BYTES);
  }

  public long orders() {
    return orders;
  }

  void addKey(Order order) {
    field(order.topic().getBytes(UTF_8));
    field(order.key());
  }

  /** Returns the digest, and starts a new one. */
  ByteBuffer finish() {
    flush();
    orders = 0;
    return ByteBuffer.wrap(sha256.digest());
  }

  public void add(Order order) {
    orders++;
    addKey(order);
    field(order.value());
    number(order.headers().size());
    for (Header header : order.headers()) {
      field(header.name().getBytes(UTF_8));
      field(header.value());
    }
  }

  private void field(byte @Nullable [] bytes) {
    number(bytes == null ? NULL_LENGTH : bytes.length);
    if (bytes != null && bytes.length <= pending.remaining()) {
      pending.put(bytes);
    } else if (bytes != null) {
      flush();
      sha256.update(bytes);
    }
  }

  private void number(int number) {
    if (pending.remaining() < Integer.BYTES) {
      flush();
    }
    pending.putInt(number);
  }

  private void flush() {
    sha256.update(pending.flip());
    pending.clear();
  }

  /** The digest of the orders so far. More may be added afterwards. */
  public String hex() {
    return HexFormat.of().formatHex(copy().sha256.digest());
  }

  public LoadDigest copy() {
    flush();
    try {
      return new LoadDigest((MessageDigest) sha256.clone(), orders);
    } catch (CloneNotSupportedException e) {
      throw new IllegalStateException("This Java's SHA-256 cannot be copied", e);
    }
  }
}
