package dev.orderproducer.schema.registry;

import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.StubRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A registry's error on a question that the run can do without stops no run. */
class OptionalQuestionsIT {
  @TempDir Path folder;
  private final String topic = KAFKA.topic();
  private final String subject = topic + "-value";
  private StubRegistry registry;

  @BeforeEach
  void startRegistry() throws IOException {
    registry = new StubRegistry();
    registry.add(subject, "'string'", Map.of());
  }

  @AfterEach
  void stopRegistry() {
    registry.close();
  }

  private Ended send(Object... flags) {
    return Invoked.run(KAFKA.flags(topic), registry.flags(), "--order", "a=7", flags);
  }

  private Ended registerInt(Object... flags) throws IOException {
    return send(
        "--schema",
        Files.writeString(folder.resolve("n.avsc"), "\"int\""),
        "--register-schema",
        flags);
  }

  private List<String> values() {
    return KAFKA.records(topic).stream()
        .map(record -> HexFormat.of().formatHex(record.value()))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {401, 403, 405, 422, 500})
  void anErrorOnTheCompatibilityCheckLeavesItToTheRegistration(int status) throws IOException {
    registry.fixedAnswers.put("/compatibility/.*", status);

    registerInt().commits().says("Could not check beforehand");
    assertThat(values()).containsExactly("00000000020e");
  }

  /** Apicurio 3 checks as if the level were BACKWARD. */
  @Test
  void aNoCountsOnlyWhereALevelIsSet() throws IOException {
    registry.fixedAnswers.put("/compatibility/.*", Map.of("is_compatible", false));

    registry.fixedAnswers.put("/config.*", Map.of("compatibilityLevel", "BACKWARD"));
    registerInt("--plan").exits(2).says("incompatible");

    registry.fixedAnswers.put("/config.*", Map.of("compatibilityLevel", "NONE"));
    registerInt().commits();
    assertThat(values()).containsExactly("00000000020e");
  }

  @Test
  void aLoadAndItsRerunNeedNoSchemaByItsId() {
    registry.fixedAnswers.put("/schemas/ids/.*", 403);

    send("--load-id", topic).commits();
    send("--load-id", topic, "--order", "b=8").commits();
    assertThat(values()).containsExactly("00000000010237", "00000000010238");
  }

  @Test
  void aSchemaNamedByItsIdNeedsNoListOfItsSubjects() {
    registry.fixedAnswers.put("/schemas/ids/1/versions", 500);

    send("--schema", "id:1").commits().says("only " + subject + " is checked for rules");
  }
}
