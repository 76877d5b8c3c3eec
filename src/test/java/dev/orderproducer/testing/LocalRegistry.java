package dev.orderproducer.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A real schema registry in a JVM of its own, on loopback. It ends with the tests' JVM. */
public final class LocalRegistry {
  public static final LocalRegistry REGISTRY = new LocalRegistry();

  public final String url;
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** For a test that needs a second one. */
  public LocalRegistry() {
    int port = Ports.free();
    url = "http://127.0.0.1:" + port + "/apis/ccompat/v7";
    try (DirectoryStream<Path> jars =
        Files.newDirectoryStream(Path.of("target/registry"), "*-runner.jar")) {
      Process process =
          Launched.command(
                  Launched.JAVA,
                  "-Xmx256m",
                  "-XX:+UseSerialGC",
                  "-XX:TieredStopAtLevel=1",
                  "-Dquarkus.http.host=127.0.0.1",
                  "-Dquarkus.http.port=" + port,
                  "-Dregistry.enable.sentry=false",
                  "-jar",
                  jars.iterator().next())
              .redirectErrorStream(true)
              .redirectOutput(Path.of("target/registry-" + port + ".log").toFile())
              .start();
      Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Await.until(
        "the registry",
        () -> {
          try {
            return call("GET", "/subjects", null).isArray();
          } catch (UncheckedIOException e) {
            return false;
          }
        });
  }

  public List<String> flags() {
    return List.of("--registry", url);
  }

  /** Returns the id. Each reference is the first version of the subject that has its name. */
  public int register(String subject, String type, String schema, String... references) {
    JsonNode reply =
        call(
            "POST",
            "/subjects/" + URLEncoder.encode(subject, UTF_8) + "/versions",
            Map.of(
                "schemaType",
                type,
                "schema",
                schema,
                "references",
                Stream.of(references)
                    .map(name -> Map.of("name", name, "subject", name, "version", 1))
                    .toList()));
    assertThat(reply.has("id")).as(reply.toString()).isTrue();
    return reply.get("id").asInt();
  }

  public int versions(String subject) {
    JsonNode reply = call("GET", "/subjects/" + subject + "/versions", null);
    return reply.isArray() ? reply.size() : 0;
  }

  public JsonNode call(String method, String path, Object body) {
    try {
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(url + path))
              .timeout(Duration.ofSeconds(30))
              .header("Content-Type", "application/vnd.schemaregistry.v1+json")
              .method(
                  method,
                  body == null
                      ? HttpRequest.BodyPublishers.noBody()
                      : HttpRequest.BodyPublishers.ofString(
                          new ObjectMapper().writeValueAsString(body)))
              .build();
      return Ended.parse(http.send(request, HttpResponse.BodyHandlers.ofString()).body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
