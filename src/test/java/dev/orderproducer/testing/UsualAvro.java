package dev.orderproducer.testing;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The benchmark's baseline for Avro: a GenericRecord for each row, and a producer as it comes. */
public final class UsualAvro {
  private UsualAvro() {}

  /**
   * Takes the address, the topic, the benchmark's CSV file, its schema file and the schema's id.
   */
  public static void main(String[] args) throws IOException {
    Schema schema = new Schema.Parser().parse(new File(args[3]));
    GenericDatumWriter<GenericRecord> writer = new GenericDatumWriter<>(schema);
    byte[] prefix = ByteBuffer.allocate(5).put((byte) 0).putInt(Integer.parseInt(args[4])).array();
    BinaryEncoder encoder = null;
    try (var producer =
            new KafkaProducer<>(
                Map.<String, Object>of("bootstrap.servers", args[0]),
                new StringSerializer(),
                new ByteArraySerializer());
        BufferedReader rows = Files.newBufferedReader(Path.of(args[2]))) {
      var unusedHeader = rows.readLine();
      for (String row; (row = rows.readLine()) != null; ) {
        String[] cells = row.split(",", -1);
        GenericRecord record = new GenericData.Record(schema);
        record.put("id", cells[0]);
        record.put("customer", cells[1]);
        record.put("item", cells[2]);
        record.put("quantity", Integer.parseInt(cells[3]));
        record.put(
            "price", ByteBuffer.wrap(new BigDecimal(cells[4]).unscaledValue().toByteArray()));
        record.put("placed", OffsetDateTime.parse(cells[5]).toInstant().toEpochMilli());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(prefix);
        encoder = EncoderFactory.get().directBinaryEncoder(bytes, encoder);
        writer.write(record, encoder);
        var unused = producer.send(new ProducerRecord<>(args[1], cells[0], bytes.toByteArray()));
      }
    }
  }
}
