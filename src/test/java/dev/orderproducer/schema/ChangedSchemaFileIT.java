package dev.orderproducer.schema;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.SchemaFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A schema file, or one that it imports, is edited between two runs. */
class ChangedSchemaFileIT {
  private static final String KEY =
      "{'type':'record','name':'K',%s'fields':[{'name':'id','type':'long'}]}";

  @TempDir Path folder;
  private final String topic = KAFKA.topic();

  private Path file(String name, String text) throws IOException {
    return new SchemaFiles(folder).file(name, text);
  }

  private Ended send(Object... flags) {
    return Invoked.run(KAFKA.flags(topic), REGISTRY.flags(), "--key-field", "id", flags);
  }

  private static int schemaIdOf(byte[] framed) {
    return ByteBuffer.wrap(framed).getInt(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          S     | enum S { NEW=0; PAID=1; }                  | enum S { NEW=0; OPEN=1; PAID=2; }
          Box.S | message Box { enum S { NEW=0; PAID=1; } }  | message Box { enum S { NEW=0; OPEN=1; PAID=2; } }
          """)
  void anImportedEnumThatChangesNeedsANewVersion(String type, String before, String after)
      throws IOException {
    String imported = topic + ".proto";
    Path schema =
        file(
            "o.proto",
            "syntax='proto3'; import '%s'; message O { string id=1; %s state=2; }"
                .formatted(imported, type));
    List<Object> run =
        List.of(
            Files.writeString(folder.resolve("o.csv"), "id,state\na,PAID\n"), "--schema", schema);
    file(imported, "syntax='proto3'; " + before);
    send(run, "--register-schema").commits();

    file(imported, "// Only the layout is new.\nsyntax = 'proto3';\n\n" + before);
    send(run).commits();
    file(imported, "syntax='proto3'; " + after);
    send(run).exits(2).says("is no version of the subject");
    send(run, "--register-schema").commits();

    List<Integer> ids =
        KAFKA.records(topic).stream().map(sent -> schemaIdOf(sent.value())).toList();
    assertThat(ids.get(1)).isEqualTo(ids.get(0)).isNotEqualTo(ids.get(2));
    assertThat(Invoked.run("consume", KAFKA.flags(topic), REGISTRY.flags()).exits(0).lines())
        .hasSize(3)
        .containsOnly("a\t{\"id\":\"a\",\"state\":\"PAID\"}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "extensions 9 to 20; } extend O { optional int32 x=%d; }",
        "optional int32 n=2 [json_name='n%d']; }"
      })
  void anExtensionOrAJsonNameThatChangesNeedsANewVersion(String rest) throws IOException {
    String text = "syntax='proto2'; message O { optional string id=1; " + rest;
    Path schema = file("o.proto", text.formatted(9));
    Path orders = Files.writeString(folder.resolve("o.csv"), "id\na\n");
    send(orders, "--schema", schema, "--register-schema").commits();

    file("o.proto", text.formatted(10));
    send(orders, "--schema", schema).exits(2).says("is no version of the subject");
  }

  @Test
  void aSubjectWithoutVersionsIsNotOffered() throws IOException {
    Path orders = Files.writeString(folder.resolve("o.csv"), "id\n1\n");
    Ended run = send(orders, "--schema", "none", "--key-schema", file("k.avsc", KEY.formatted("")));
    assertThat(run.exits(2).err()).contains("--register-schema").doesNotContain("leave out");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLoadsKeysKeepTheirSchema(boolean isFeed) throws IOException {
    Path orders = Files.writeString(folder.resolve("o.csv"), "id,n\n1,a\n");
    List<Object> load =
        List.of(
            List.of(orders, "--load-id", topic, "--schema", "none"),
            isFeed ? List.of("--per-file", "--once-per", "file") : List.of());
    Path key = file("k.avsc", KEY.formatted(""));
    send(load, "--key-schema", key, "--register-schema").commits();

    Files.writeString(orders, "id,n\n1,a\n1,b\n");
    String advice = "Rerun it with --key-schema " + topic + "-key:1.";
    String edited = KEY.formatted("'doc':'The key',");
    file("k.avsc", edited);
    send(load, "--key-schema", key, "--register-schema").exits(2).says(advice);
    assertThat(REGISTRY.versions(topic + "-key")).isEqualTo(1);
    send(load, "--key-schema", topic + "-key:1").commits();

    REGISTRY.register(topic + "-key", "AVRO", edited.replace('\'', '"'));
    Files.writeString(orders, "id,n\n1,a\n1,b\n1,c\n");
    send(load, "--key-schema", topic + "-key:2").exits(2).says(advice);
    send(load, "--key-schema", topic + "-key").commits();

    List<ByteBuffer> keys =
        KAFKA.records(topic).stream().map(sent -> ByteBuffer.wrap(sent.key())).toList();
    assertThat(keys).hasSize(3).containsOnly(keys.get(0));
  }
}
