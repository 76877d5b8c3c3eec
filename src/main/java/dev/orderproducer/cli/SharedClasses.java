package dev.orderproducer.cli;

import java.io.IOException;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Lists classes for a class-data archive, beside those of the one run that was recorded for it.
 * That run may have read no topic and no file, where the next does. When an image is built, it has
 * not even had a broker.
 */
public final class SharedClasses {
  private static final Pattern WANTED =
      Pattern.compile(
          String.join(
              "|",
              "dev/orderproducer/(?!schema/)",
              "org/apache/kafka/clients/(?!admin/|consumer/internals/(events|Async|Share|Streams))",
              "org/apache/kafka/common/(?!message/|requests/|security/|telemetry/)",
              "org/apache/kafka/common/(message|requests)/(AddPartitionsToTxn|ApiVersions|Describe(Cluster|Configs|TopicPartitions)|EndTxn|Fetch|FindCoordinator|InitProducerId|ListOffsets|Metadata|Produce)R",
              "de/siegmar/fastcsv/reader/"));

  private SharedClasses() {}

  /** The only argument is the jar. */
  public static void main(String[] args) throws IOException {
    try (ZipFile jar = new ZipFile(args[0])) {
      jar.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(".class") && WANTED.matcher(name).lookingAt())
          .forEach(name -> System.out.println(name.replace(".class", "")));
    }
  }
}
