package dev.orderproducer.schema.protobuf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.kafka.common.resource.ResourceType.GROUP;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;

/**
 * One message's fields on the wire. Values are as in Protobuf's reflection, but a message is its
 * bytes.
 */
final class ProtobufOutput {
  private static final int BUFFER_BYTES = 256;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
  private final CodedOutputStream out = CodedOutputStream.newInstance(bytes, BUFFER_BYTES);

  void single(WireField field, Object value) throws IOException {
    if (!value.equals(field.zero())) {
      tagged(field, value);
    }
  }

  void repeated(WireField field, List<Object> items) throws IOException {
    if (field.descriptor().isPacked() && !items.isEmpty()) {
      ProtobufOutput packed = new ProtobufOutput();
      for (Object item : items) {
        packed.untagged(field, item);
      }
      out.writeByteArray(field.descriptor().getNumber(), packed.toBytes());
    } else {
      for (Object item : items) {
        tagged(field, item);
      }
    }
  }

  private void tagged(WireField field, Object value) throws IOException {
    out.writeUInt32NoTag(field.tag());
    untagged(field, value);
  }

  private void untagged(WireField field, Object value) throws IOException {
    switch (field.type()) {
      case DOUBLE -> out.writeDoubleNoTag((Double) value);
      case FLOAT -> out.writeFloatNoTag((Float) value);
      case INT32 -> out.writeInt32NoTag((Integer) value);
      case UINT32 -> out.writeUInt32NoTag((Integer) value);
      case SINT32 -> out.writeSInt32NoTag((Integer) value);
      case FIXED32, SFIXED32 -> out.writeFixed32NoTag((Integer) value);
      case INT64, UINT64 -> out.writeInt64NoTag((Long) value);
      case SINT64 -> out.writeSInt64NoTag((Long) value);
      case FIXED64, SFIXED64 -> out.writeFixed64NoTag((Long) value);
      case BOOL -> out.writeBoolNoTag((Boolean) value);
      case ENUM -> out.writeEnumNoTag(((EnumValueDescriptor) value).getNumber());
      case STRING -> out.writeByteArrayNoTag(((String) value).getBytes(UTF_8));
      case BYTES -> out.writeBytesNoTag((ByteString) value);
      case MESSAGE -> out.writeByteArrayNoTag((byte[]) value);
      case GROUP -> throw new IllegalStateException("A schema with a group is refused");
    }
  }

  void clear() throws IOException {
    out.flush();
    bytes.reset();
  }

  byte[] toBytes() throws IOException {
    out.flush();
    return bytes.toByteArray();
  }
}
