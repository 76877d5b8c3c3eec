package dev.orderproducer.input.json;

import dev.orderproducer.order.DumpedFrom;
import dev.orderproducer.order.WireFormat;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An envelope, with what it says about its order. */
final class EnvelopeRow extends JsonRow {
  private final Set<WireFormat.Part> asBytes;
  private final Map<WireFormat.Part, String> fingerprints;
  private final @Nullable DumpedFrom dumpedFrom;

  EnvelopeRow(
      JsonRow object,
      Set<WireFormat.Part> asBytes,
      Map<WireFormat.Part, String> fingerprints,
      @Nullable DumpedFrom dumpedFrom) {
    super(object);
    this.asBytes = asBytes;
    this.fingerprints = fingerprints;
    this.dumpedFrom = dumpedFrom;
  }

  @Override
  public Set<WireFormat.Part> asBytes() {
    return asBytes;
  }

  @Override
  public Map<WireFormat.Part, String> fingerprints() {
    return fingerprints;
  }

  @Override
  public @Nullable DumpedFrom dumpedFrom() {
    return dumpedFrom;
  }
}
