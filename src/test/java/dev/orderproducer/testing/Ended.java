package dev.orderproducer.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** A finished run of the command. */
public record Ended(int exit, String out, String err, Duration took) {
  public static final String COMMITTED = "Transaction committed successfully\n";

  public Ended exits(int expected) {
    assertThat(exit).as("exit code, with stderr:%n%s", err).isEqualTo(expected);
    return this;
  }

  public Ended commits() {
    assertThat(exits(0).out).isEqualTo(COMMITTED);
    return this;
  }

  /** Stderr has these texts, and no stack trace. */
  public Ended says(String... texts) {
    assertThat(err).contains(texts).doesNotContain("\tat ", "Exception", "OutOfMemoryError");
    return this;
  }

  public List<String> lines() {
    return out.lines().toList();
  }

  public JsonNode json() {
    assertThat(lines()).as("stdout, with stderr:%n%s", err).hasSize(1);
    return parse(out);
  }

  public String outcome() {
    return json().get("outcome").asText();
  }

  public static JsonNode parse(String json) {
    try {
      return new ObjectMapper().readTree(json);
    } catch (IOException e) {
      throw new AssertionError("Not JSON: " + json, e);
    }
  }

  /** One field of each file in a feed's result. */
  public List<String> ofEachFile(String field) {
    return json().get("files").findValuesAsText(field);
  }
}
