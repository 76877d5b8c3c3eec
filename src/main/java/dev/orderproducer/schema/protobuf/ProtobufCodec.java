package dev.orderproducer.schema.protobuf;

import static java.util.Objects.requireNonNull;
import static org.apache.kafka.common.resource.ResourceType.GROUP;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.orderproducer.schema.BadSchemaException;
import dev.orderproducer.schema.Codec;
import dev.orderproducer.schema.MessageChoice;
import dev.orderproducer.schema.SchemaText;
import dev.orderproducer.schema.convert.FieldType.Absent;
import dev.orderproducer.schema.convert.FieldType.Chosen;
import dev.orderproducer.schema.convert.FieldType.FieldValues;
import dev.orderproducer.schema.convert.FieldType.Struct;
import dev.orderproducer.schema.convert.PlainJson;
import dev.orderproducer.wording.Quoted;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A .proto file and its imports. */
public final class ProtobufCodec implements Codec {
  private final FileDescriptor file;
  private final ProtobufTypes types;
  private final Extensions extensions;
  private final PlainJson plain = new PlainJson();

  public ProtobufCodec(SchemaText text) {
    this.file = ProtoFiles.link(text);
    this.extensions = new Extensions(file);
    this.types = new ProtobufTypes(extensions);
  }

  @Override
  public Codec.Writer writer(@Nullable String message, int keyFields) {
    Descriptor chosen = message == null ? theOnly(keyFields) : named(message);
    return new ProtobufWriter(chosen, types.of(chosen), extensions);
  }

  @Override
  public boolean hasSeveralMessages() {
    return file.getMessageTypes().size() > 1;
  }

  private Descriptor theOnly(int keyFields) {
    List<Descriptor> top = file.getMessageTypes();
    List<Descriptor> fitting =
        keyFields == 0 || top.size() == 1
            ? top
            : top.stream().filter(message -> message.getFields().size() == keyFields).toList();
    if (fitting.size() != 1) {
      String names = Quoted.list(top.stream().map(Descriptor::getFullName).toList());
      throw new BadSchemaException(
          top.isEmpty()
              ? "it has no message"
              : keyFields == 0
                  ? "it has several messages; give --message with one of " + names
                  : "no single one of "
                      + names
                      + " has as many fields as the key; "
                      + CHOOSE_KEY_MESSAGE);
    }
    return fitting.get(0);
  }

  private Descriptor named(String wanted) {
    Map<String, Descriptor> all = new LinkedHashMap<>();
    for (Deque<Descriptor> left = new ArrayDeque<>(file.getMessageTypes()); !left.isEmpty(); ) {
      Descriptor message = left.remove();
      if (!message.getOptions().getMapEntry()) {
        all.put(message.getFullName(), message);
        left.addAll(message.getNestedTypes());
      }
    }
    return requireNonNull(all.get(MessageChoice.find(wanted, List.copyOf(all.keySet()))));
  }

  @Override
  public Object structure() {
    return List.of("protobuf", new ProtoStructure(file).json);
  }

  @Override
  public Object declarations() {
    return List.of("protobuf", new ProtoStructure(file).withAllDeclaredIn(file));
  }

  @Override
  public @Nullable Object read(ByteBuffer bytes) throws IOException {
    CodedInputStream in = CodedInputStream.newInstance(bytes);
    Descriptor descriptor = MessageIndexes.read(in, file);
    return plain.of(
        types.of(descriptor),
        message(DynamicMessage.parseFrom(descriptor, in, extensions.registry())));
  }

  /** Empty for bytes that choose none of the file's messages. */
  @Override
  public Optional<String> messageIn(byte[] bytes) {
    try {
      return Optional.of(
          MessageIndexes.read(CodedInputStream.newInstance(bytes), file).getFullName());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private Object message(Message message) throws IOException {
    Descriptor descriptor = message.getDescriptorForType();
    if (!message.getUnknownFields().isEmpty()) {
      throw new IOException("it has fields that " + descriptor.getFullName() + " lacks");
    }
    List<Object> values = new ArrayList<>();
    for (FieldDescriptor field : extensions.fieldsOf(descriptor)) {
      values.add(field(message, field));
    }
    WellKnown known = WellKnown.of(descriptor);
    if (known != null) {
      return known.fromFields(values);
    }
    return WellKnown.isWrapper(descriptor)
        ? values.get(0)
        : new FieldValues(((Struct) types.of(descriptor)).fields, values);
  }

  private Object field(Message message, FieldDescriptor field) throws IOException {
    if (field.isMapField()) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      List<FieldDescriptor> parts = field.getMessageType().getFields();
      for (Object item : (List<?>) message.getField(field)) {
        Message entry = (Message) item;
        entries.put(
            single(parts.get(0), entry.getField(parts.get(0))),
            single(parts.get(1), entry.getField(parts.get(1))));
      }
      return entries;
    }
    if (field.isRepeated()) {
      List<Object> items = new ArrayList<>();
      for (Object item : (List<?>) message.getField(field)) {
        items.add(single(field, item));
      }
      return items;
    }
    if (field.hasPresence() && !message.hasField(field)) {
      return Absent.FIELD;
    }
    Object value = single(field, message.getField(field));
    return ProtobufTypes.isNullable(field) ? new Chosen(1, value) : value;
  }

  private Object single(FieldDescriptor field, Object value) throws IOException {
    return switch (field.getType()) {
      case UINT32, FIXED32 -> Integer.toUnsignedLong((Integer) value);
      case UINT64, FIXED64 -> new BigInteger(Long.toUnsignedString((Long) value));
      case BYTES -> ((ByteString) value).toByteArray();
      case ENUM ->
          value instanceof EnumValueDescriptor symbol && symbol.getIndex() >= 0
              ? symbol.getName()
              : (Object) ((EnumValueDescriptor) value).getNumber();
      case MESSAGE, GROUP -> message((Message) value);
      case DOUBLE, FLOAT, INT32, INT64, SINT32, SINT64, SFIXED32, SFIXED64, BOOL, STRING -> value;
    };
  }
}
