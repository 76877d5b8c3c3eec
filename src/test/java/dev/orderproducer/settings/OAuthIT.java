package dev.orderproducer.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Launched;
import dev.orderproducer.testing.Ports;
import dev.orderproducer.testing.SecuredBroker;
import dev.orderproducer.testing.Shared;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The properties of docs/connecting.md, with the jar alone. */
@Tag(Shared.OWN_BROKER)
class OAuthIT {
  private static final SecuredBroker BROKER = SecuredBroker.INSTANCE;
  private static final String SECRET = "sesame-9021";

  @Test
  void aTokenIsFetchedAndNeverPrinted(@TempDir Path folder) throws Exception {
    String token = BROKER.token();
    String login = Base64.getEncoder().encodeToString(("ci:" + SECRET).getBytes(UTF_8));
    HttpServer tokens =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    tokens.createContext(
        "/",
        exchange -> {
          boolean known =
              ("Basic " + login).equals(exchange.getRequestHeaders().getFirst("Authorization"));
          exchange.sendResponseHeaders(known ? 200 : 401, 0);
          exchange
              .getResponseBody()
              .write(
                  (known
                          ? "{\"access_token\":\"" + token + "\"}"
                          : "{\"error\":\"invalid_client\"}")
                      .getBytes(UTF_8));
          exchange.close();
        });
    tokens.start();
    try {
      String documented =
          Files.readString(Path.of("docs/connecting.md"))
              .replaceFirst("(?s).*?(# OAuth\\..*?)```.*", "$1")
              .replace("SASL_SSL", "SASL_PLAINTEXT")
              .replace(
                  "https://login.example.com",
                  "http://" + Ports.address(tokens.getAddress().getPort()));
      String topic = BROKER.kafka.topic();
      for (String secret : List.of(SECRET, SECRET + "-wrong")) {
        Path file =
            Files.writeString(
                folder.resolve("oauth.properties"), documented.replace("...", secret));
        Ended run =
            Launched.jar(
                    "-b",
                    Ports.address(BROKER.oauthPort),
                    "--command-config",
                    file,
                    "-t",
                    topic,
                    "--order",
                    "a=b",
                    "-v")
                .end()
                .exits(secret.equals(SECRET) ? 0 : 1);
        assertThat(run.err() + run.out())
            .doesNotContain(SECRET, token.substring(token.lastIndexOf('.')), login);
      }
      assertThat(BROKER.kafka.committed(topic)).containsExactly("a=b");
    } finally {
      tokens.stop(0);
    }
  }
}
