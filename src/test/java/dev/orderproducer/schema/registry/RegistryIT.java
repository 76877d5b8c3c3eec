package dev.orderproducer.schema.registry;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Identity;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Ports;
import dev.orderproducer.testing.SecuredBroker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logins, rules and failures, for which a stub stands in for the registry. */
class RegistryIT {
  private static final String SECRET = "hunter2x";
  private static final String SCHEMA =
      "{\"subject\":\"s\",\"version\":1,\"id\":7,\"schema\":\"\\\"string\\\"\"%s}";

  @TempDir Path folder;
  private final String topic = KAFKA.topic();
  private HttpServer server;

  /** Returns the stub's address, without a scheme. */
  private String serve(
      HttpServer created, Function<HttpExchange, Map.Entry<Integer, String>> reply) {
    server = created;
    server.createContext(
        "/",
        exchange -> {
          Map.Entry<Integer, String> answer = reply.apply(exchange);
          byte[] body = answer.getValue().getBytes(UTF_8);
          exchange.sendResponseHeaders(answer.getKey(), body.length == 0 ? -1 : body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
    return Ports.address(server.getAddress().getPort());
  }

  private static InetSocketAddress loopback() {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  }

  private String serve(Function<HttpExchange, Map.Entry<Integer, String>> reply)
      throws IOException {
    return serve(HttpServer.create(loopback(), 0), reply);
  }

  @AfterEach
  void stop() {
    if (server != null) {
      server.stop(0);
    }
  }

  private Ended send(Object... flags) {
    Ended run = Invoked.run(KAFKA.flags(topic), "--order", "a=b", "-o", "json", flags);
    assertThat(run.err() + run.out()).doesNotContain(SECRET);
    return run;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200 | <html>Welcome</html>                                | no reply of a schema registry
          200 | {"status":"ok"}                                     | no reply of a schema registry
          404 | ''                                                  | no reply of a schema registry
          404 | {"error_code":404,"message":"HTTP 404 Not Found"}   | no reply of a schema registry
          302 | ''                                                  | HTTP 302
          502 | <html>Bad gateway</html>                            | fails with HTTP 502
          500 | {"error_code":50001,"message":"down for hunter2x"}  | down for [hidden]
          401 | ''                                                  | rejected the login
          403 | {"error_code":40301,"message":"No"}                 | denies this login
          """)
  void aBadAnswerIsNamedAndIsNoReasonToSendPlainText(int status, String body, String message)
      throws IOException {
    String address = serve(exchange -> Map.entry(status, body));
    assertThat(
            send(
                    "-X",
                    "schema.registry.url=http://ann:" + SECRET + "@" + address,
                    "--timeout",
                    "1s")
                .exits(1)
                .says("http://" + address, message)
                .err())
        .doesNotContain("<html>");
    assertThat(KAFKA.written(topic)).isZero();
  }

  @Test
  void aRegistryThatIsDownOrSilentIsNamed() throws IOException {
    send(
            "--registry",
            "http://ann:" + SECRET + "@" + Ports.address(Ports.free()),
            "--timeout",
            "500ms")
        .exits(1)
        .says("is not listening");
    try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      send("--registry", "http://" + Ports.address(silent.getLocalPort()), "--timeout", "500ms")
          .exits(1)
          .says("did not answer within 500ms");
    }
    send("--registry", "ann:" + SECRET + "@localhost").exits(2).says("takes a URL");
    send("--registy", "http://ann:" + SECRET + "@localhost").exits(2);
    send("http://ann:" + SECRET + "@localhost").exits(2);
  }

  @Test
  void everyKindOfLoginIsSent() throws IOException {
    Set<String> good =
        Set.of(
            "Basic " + Base64.getEncoder().encodeToString(("ann:" + SECRET).getBytes(UTF_8)),
            "Bearer " + SECRET);
    String address =
        serve(
            exchange ->
                good.contains(
                        String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")))
                    ? Map.entry(200, SCHEMA.formatted(""))
                    : Map.entry(401, ""));
    List<String> registry =
        List.of("--registry", "http://" + Ports.address(Ports.free()) + ",http://" + address + "/");
    send(registry).exits(1).says("wants a login", "basic.auth.user.info");
    send("--registry", "http://ann:hunter%32x@" + address).exits(0);
    send(
            registry,
            "-X",
            "basic.auth.credentials.source=USER_INFO",
            "-X",
            "schema.registry.basic.auth.user.info=ann:" + SECRET)
        .exits(0);
    send(registry, "-X", "bearer.auth.token=" + SECRET).exits(0);
    send(
            registry,
            "-X",
            "basic.auth.credentials.source=SASL_INHERIT",
            "-X",
            "sasl.jaas.config=" + SecuredBroker.login("ann", SECRET))
        .exits(0);
    assertThat(KAFKA.records(topic)).hasSize(4);
  }

  @Test
  void tlsTakesKafkasSettings() throws Exception {
    Identity identity = Identity.create(folder, "registry");
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(
        KeyStore.getInstance(identity.keyStore().toFile(), Identity.PASSWORD.toCharArray()),
        Identity.PASSWORD.toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    HttpsServer secure = HttpsServer.create(loopback(), 0);
    secure.setHttpsConfigurator(new HttpsConfigurator(context));
    String address = serve(secure, exchange -> Map.entry(200, SCHEMA.formatted("")));
    List<List<String>> trust =
        identity.asTrusted().entrySet().stream()
            .map(e -> List.of("-X", "schema.registry." + e.getKey() + "=" + e.getValue()))
            .toList();
    send("--registry", "https://" + address)
        .exits(1)
        .says("not trusted", "schema.registry.ssl.truststore.location");
    send("--registry", "https://" + address.replace("localhost", "127.0.0.1"), trust)
        .exits(1)
        .says("another host");
    send("--registry", "https://" + address, trust).exits(0);
  }

  @ParameterizedTest
  @CsvSource({"WRITEREAD, false, 2", "WRITE, false, 2", "READ, false, 0", "WRITE, true, 0"})
  void aRuleThatAppliesOnWritingIsRefused(String mode, boolean disabled, int exit)
      throws IOException {
    String rules =
        ",\"ruleSet\":{\"domainRules\":[{\"type\":\"ENCRYPT\",\"mode\":\"%s\",\"disabled\":%s}]}"
            .formatted(mode, disabled);
    Ended run =
        send("--registry", "http://" + serve(exchange -> Map.entry(200, SCHEMA.formatted(rules))))
            .exits(exit);
    assertThat(run.err().contains("ENCRYPT")).isEqualTo(exit == 2);
  }

  @Test
  void aReferenceToItselfEndsAndAGuidInAHeaderIsFollowed() throws IOException {
    String circle = ",\"references\":[{\"name\":\"s\",\"subject\":\"s\",\"version\":1}]";
    List<String> paths = new CopyOnWriteArrayList<>();
    String address =
        serve(
            exchange -> {
              paths.add(exchange.getRequestURI().getPath());
              return Map.entry(200, SCHEMA.formatted(circle));
            });
    String header =
        Base64.getEncoder().encodeToString(HexFormat.of().parseHex("01" + "00".repeat(15) + "09"));
    Invoked.pipe(
            "{\"value\":\"\\u0002a\",\"headers\":[{\"key\":\"__value_schema_id\",\"value_base64\":\""
                + header
                + "\"}]}",
            KAFKA.flags(topic),
            "-",
            "--format",
            "envelope",
            "--registry",
            "http://" + address)
        .commits();
    assertThat(
            Invoked.run("consume", KAFKA.flags(topic), "--registry", "http://" + address)
                .exits(0)
                .lines())
        .containsExactly("\ta");
    assertThat(paths).contains("/schemas/guids/" + new UUID(0, 9));
  }
}
