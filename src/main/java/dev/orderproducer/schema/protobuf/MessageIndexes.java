package dev.orderproducer.schema.protobuf;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * How the wire format says which message of a file follows: a count and a path, as zigzag varints.
 */
final class MessageIndexes {
  private MessageIndexes() {}

  static byte[] of(Descriptor message) {
    Deque<Integer> path = new ArrayDeque<>();
    for (Descriptor step = message; step != null; step = step.getContainingType()) {
      path.addFirst(step.getIndex());
    }
    // The first message has a short form.
    List<Integer> numbers =
        List.copyOf(path).equals(List.of(0))
            ? List.of(0)
            : Stream.concat(Stream.of(path.size()), path.stream()).toList();
    byte[] bytes =
        new byte[numbers.stream().mapToInt(CodedOutputStream::computeSInt32SizeNoTag).sum()];
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    try {
      for (int number : numbers) {
        out.writeSInt32NoTag(number);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes;
  }

  /** Map entries do not count, and {@link ProtoFiles} puts them after the messages that do. */
  static Descriptor read(CodedInputStream in, FileDescriptor file) throws IOException {
    int count = in.readSInt32();
    Descriptor message = at(file.getMessageTypes(), count == 0 ? 0 : in.readSInt32());
    for (int i = 1; i < count; i++) {
      message = at(message.getNestedTypes(), in.readSInt32());
    }
    return message;
  }

  private static Descriptor at(List<Descriptor> messages, int index) throws IOException {
    if (index < 0 || index >= messages.size()) {
      throw new IOException("it names a message that the schema lacks");
    }
    return messages.get(index);
  }
}
