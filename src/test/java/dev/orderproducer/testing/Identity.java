package dev.orderproducer.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Map;

/** A new key with a self-signed certificate for localhost, made by the JDK's keytool. */
public record Identity(Path keyStore, Path certificate) {
  public static final String PASSWORD = "store-pass-7391";

  public static Identity create(Path folder, String name)
      throws IOException, GeneralSecurityException {
    Path store = folder.resolve(name + ".p12");
    Path keytool = Path.of(Launched.JAVA).resolveSibling("keytool");
    new Launched(
            Launched.command(
                keytool,
                "-genkeypair",
                "-alias",
                name,
                "-keyalg",
                "EC",
                "-dname",
                "CN=" + name,
                "-ext",
                "SAN=dns:localhost",
                "-keystore",
                store,
                "-storepass",
                PASSWORD))
        .end()
        .exits(0);
    byte[] encoded =
        KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray())
            .getCertificate(name)
            .getEncoded();
    String pem =
        "-----BEGIN CERTIFICATE-----\n"
            + Base64.getMimeEncoder().encodeToString(encoded)
            + "\n-----END CERTIFICATE-----\n";
    return new Identity(store, Files.writeString(folder.resolve(name + ".pem"), pem));
  }

  /** The settings of whoever is this identity. */
  public Map<String, String> asOwn() {
    return Map.of(
        "ssl.keystore.type",
        "PKCS12",
        "ssl.keystore.location",
        keyStore.toString(),
        "ssl.keystore.password",
        PASSWORD);
  }

  /** The settings of whoever trusts it. */
  public Map<String, String> asTrusted() {
    return Map.of("ssl.truststore.type", "PEM", "ssl.truststore.location", certificate.toString());
  }
}
