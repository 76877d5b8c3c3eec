package dev.orderproducer.testing;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallbackHandler;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.lang.JoseException;

/**
 * One broker with an authorizer, and a listener for each way to connect. It ends with the tests'
 * JVM.
 */
public final class SecuredBroker {
  public static final String PASSWORD = "sesame-4417";
  public static final SecuredBroker INSTANCE = start();

  private static final String SCRAM = "org.apache.kafka.common.security.scram.ScramLoginModule";

  /** Beside these, a plain listener serves the tests' own clients, as a super user. */
  public enum Listener {
    TLS("SSL"),
    MUTUAL("SSL"),
    SCRAM("SASL_PLAINTEXT"),
    SCRAMTLS("SASL_SSL");

    private final String protocol;

    Listener(String protocol) {
      this.protocol = protocol;
    }
  }

  public final Kafka kafka;
  private final RsaJsonWebKey signer = RsaJwkGenerator.generateJwk(2048);
  public final int oauthPort = Ports.free();
  private final Path folder =
      Files.createTempDirectory(Path.of("target"), "secured-").toAbsolutePath();
  private final Identity server = Identity.create(folder, "server");
  private final Identity client = Identity.create(folder, "client");
  private final Map<Listener, Integer> ports = new EnumMap<>(Listener.class);

  private SecuredBroker() throws IOException, GeneralSecurityException, JoseException {
    signer.setKeyId("test");
    LocalBroker broker =
        LocalBroker.singleNode()
            .with(server.asOwn())
            .with(client.asTrusted())
            .with("listener.name.mutual.ssl.client.auth", "required")
            .with("transaction.max.timeout.ms", "60000")
            .with("sasl.enabled.mechanisms", "SCRAM-SHA-256")
            .with("listener.name.scram.scram-sha-256.sasl.jaas.config", SCRAM + " required;")
            .with("listener.name.scramtls.scram-sha-256.sasl.jaas.config", SCRAM + " required;")
            .with(
                "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer")
            .with("super.users", "User:ANONYMOUS;User:CN=client;User:root");
    for (Listener listener : Listener.values()) {
      int port = Ports.free();
      ports.put(listener, port);
      broker.withListener(listener.name(), listener.protocol, port, port);
    }
    String keys =
        Files.writeString(folder.resolve("jwks.json"), new JsonWebKeySet(signer).toJson())
            .toUri()
            .toString();
    broker
        .withListener("OAUTH", "SASL_PLAINTEXT", oauthPort, oauthPort)
        .withJvmOptions(
            "-Xmx512m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=" + keys)
        .with("listener.name.oauth.sasl.enabled.mechanisms", "OAUTHBEARER")
        .with("sasl.oauthbearer.jwks.endpoint.url", keys)
        .with("sasl.oauthbearer.expected.audience", "kafka")
        .with("sasl.oauthbearer.expected.issuer", "test")
        .with(
            "listener.name.oauth.oauthbearer.sasl.server.callback.handler.class",
            OAuthBearerValidatorCallbackHandler.class.getName())
        .with(
            "listener.name.oauth.oauthbearer.sasl.jaas.config",
            OAuthBearerLoginModule.class.getName() + " required;");
    Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
    kafka = new Kafka(broker.start().bootstrap());
    addUser("root");
  }

  private static SecuredBroker start() {
    try {
      return new SecuredBroker();
    } catch (IOException | GeneralSecurityException | JoseException e) {
      throw new IllegalStateException(e);
    }
  }

  public String address(Listener listener) {
    return Ports.address(ports.get(listener));
  }

  public void addUser(String name) {
    Await.result(
        kafka
            .admin()
            .alterUserScramCredentials(
                List.of(
                    new UserScramCredentialUpsertion(
                        name,
                        new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096),
                        PASSWORD)))
            .all());
    awaitBroker();
  }

  public void grant(String user, AclOperation operation, ResourceType type, String name) {
    Await.result(
        kafka
            .admin()
            .createAcls(
                List.of(
                    new AclBinding(
                        new ResourcePattern(type, name, PatternType.PREFIXED),
                        new AccessControlEntry(
                            "User:" + user, "*", operation, AclPermissionType.ALLOW))))
            .all());
    awaitBroker();
  }

  /** The broker applies changes in order, so once it has a new topic it has all before it. */
  private void awaitBroker() {
    var unused = kafka.topic();
  }

  public static String login(String user, String password) {
    return SCRAM + " required username=\"" + user + "\" password=\"" + password + "\";";
  }

  /** The flags that connect a user to a listener, through an ordinary properties file. */
  public List<Object> flags(Listener listener, String user) {
    Properties settings = new Properties();
    settings.put("security.protocol", listener.protocol);
    settings.putAll(server.asTrusted());
    if (listener == Listener.MUTUAL) {
      settings.putAll(client.asOwn());
    } else if (listener != Listener.TLS) {
      settings.putAll(
          Map.of("sasl.mechanism", "SCRAM-SHA-256", "sasl.jaas.config", login(user, PASSWORD)));
    }
    Path file = folder.resolve(Kafka.unique("client") + ".properties");
    try (OutputStream out = Files.newOutputStream(file)) {
      settings.store(out, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.of("--command-config", file, "-X", "bootstrap.servers=" + address(listener));
  }

  /** One that the OAuth listener takes for the super user's. */
  public String token() throws JoseException {
    long now = Instant.now().getEpochSecond();
    JsonWebSignature token = new JsonWebSignature();
    token.setPayload(
        "{\"sub\":\"root\",\"aud\":\"kafka\",\"iss\":\"test\",\"iat\":%s,\"exp\":%s}"
            .formatted(now - 5, now + 600));
    token.setAlgorithmHeaderValue("RS256");
    token.setKeyIdHeaderValue(signer.getKeyId());
    token.setKey(signer.getPrivateKey());
    return token.getCompactSerialization();
  }
}
