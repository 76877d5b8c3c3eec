package dev.orderproducer.input.text;

import java.util.List;
import java.util.regex.Pattern;

/** Names the kinds of file that people give by mistake, by their first bytes. */
final class FileSignatures {
  static final int BYTES = 265;

  private record Signature(Pattern pattern, String kind, String advice) {
    Signature(String start, String kind, String advice) {
      this(Pattern.compile(start), kind, advice);
    }
  }

  private static final String UNPACK = "unpack it first, since only gzip is read as it is";

  private static final List<Signature> KNOWN =
      List.of(
          new Signature(
              "\\x1f\\x8b", "gzip data", "unpack it, or give it a name such as orders.csv.gz"),
          new Signature("\\xfd7zXZ\\x00", "xz data", UNPACK),
          new Signature("\\x28\\xb5\\x2f\\xfd|[\\x50-\\x5f]\\x2a\\x4d\\x18", "zstd data", UNPACK),
          new Signature("BZh[1-9](1AY&SY|\\x17rE8P)", "bzip2 data", UNPACK),
          new Signature("\\x04\\x22\\x4d\\x18", "lz4 data", UNPACK),
          new Signature("(?s).{257}ustar *\\x00", "a tar archive", "unpack it first"),
          new Signature("7z\\xbc\\xaf", "a 7z archive", UNPACK),
          new Signature(
              "PK(\\x03\\x04|\\x05\\x06|\\x07\\x08)",
              "a workbook or a zip file",
              "save the sheet as CSV, or unpack it"),
          new Signature(
              "\\xd0\\xcf\\x11\\xe0",
              "an Excel workbook or another Office file",
              "save the sheet as CSV"),
          new Signature(
              "PAR1\\x15", "a Parquet file", "export it as CSV or JSON, with DuckDB for example"),
          new Signature("Obj\\x01", "an Avro container file", "export its records as plain JSON"));

  private FileSignatures() {}

  /** Each character stands for one byte of the file's start. */
  static void refuseKnown(String start) throws BadInputException {
    for (Signature known : KNOWN) {
      if (known.pattern().matcher(start).lookingAt()) {
        throw new BadInputException(0, "this is " + known.kind(), known.advice());
      }
    }
  }
}
