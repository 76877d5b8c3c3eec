package dev.orderproducer.schema.registry;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.run.Background;
import dev.orderproducer.run.Causes;
import dev.orderproducer.run.Deadline;
import dev.orderproducer.run.FailureException;
import dev.orderproducer.run.Notes;
import dev.orderproducer.run.StopSignal;
import dev.orderproducer.wording.Durations;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * One request to the registry, answered within the timeout, or else a short message that says why
 * not.
 */
final class RegistryHttp {
  private static final String JSON = "application/vnd.schemaregistry.v1+json";
  private static final int MAX_REPLY_BYTES = 16 * 1024 * 1024;
  private static final Duration RETRY = Duration.ofMillis(200);

  /** An answer of a registry's own: a result, or an error with its code. */
  record Reply(int status, @Nullable Object body, String message) {
    JsonObject object() {
      return body instanceof JsonObject object ? object : new JsonObject();
    }
  }

  private final RegistrySettings settings;
  private final Optional<SSLSocketFactory> tls;
  private final Duration timeout;
  private final StopSignal stop;
  private final Notes notes;

  RegistryHttp(RegistrySettings settings, Duration timeout, StopSignal stop, Notes notes) {
    this.settings = settings;
    this.tls = settings.tls();
    this.timeout = timeout;
    this.stop = stop;
    this.notes = notes;
  }

  /** A GET, or with a body a POST. Each is safe to repeat. */
  Reply ask(String path, @Nullable JsonObject body) {
    AtomicReference<String> lastFault =
        new AtomicReference<>(
            "did not answer within "
                + Durations.format(timeout)
                + "; check that it is running, or raise --timeout");
    Deadline deadline = Deadline.after(timeout);
    Future<Reply> call = Background.start(() -> untilAnswered(path, body, lastFault));
    boolean answered =
        Background.finishes(
            call,
            () -> stop.requested() || deadline.passed(),
            "the schema registry at " + settings,
            notes);
    stop.check();
    if (!answered) {
      throw failure(requireNonNull(lastFault.get()));
    }
    return Background.result(call);
  }

  /** A registry may still be starting, and another of the list may be up. */
  private Reply untilAnswered(
      String path, @Nullable JsonObject body, AtomicReference<String> lastFault) {
    for (int attempt = 0; ; attempt++) {
      String url = settings.urls.get(attempt % settings.urls.size());
      try {
        Reply reply = exchange(url + path, body);
        if (reply.status() < 500 && reply.status() != 429) {
          return checked(reply);
        }
        lastFault.set("fails with HTTP " + reply.status() + reply.message() + "; try again later");
      } catch (SSLException e) {
        throw failure(
            Causes.include(e, CertificateException.class)
                ? "has a certificate that is not trusted, or is for another host ("
                    + Causes.rootMessage(e)
                    + "); see schema.registry.ssl.truststore.location"
                : "fails the TLS handshake ("
                    + Causes.rootMessage(e)
                    + "); check http or https in its URL, and the schema.registry.ssl settings");
      } catch (SocketTimeoutException ignored) {
        // The message for silence stands.
      } catch (UnknownHostException e) {
        lastFault.set("has a host name that does not resolve; check its URL");
      } catch (ConnectException e) {
        lastFault.set("is not listening; start it, or check its URL");
      } catch (IOException e) {
        lastFault.set("breaks off (" + Causes.rootMessage(e) + "); check http or https in its URL");
      }
      Background.sleep((attempt + 1) % settings.urls.size() == 0 ? RETRY : Duration.ZERO);
    }
  }

  /**
   * HttpURLConnection, because starting the JDK's HttpClient takes longer than these few requests.
   */
  private Reply exchange(String url, @Nullable JsonObject body) throws IOException {
    HttpURLConnection http = (HttpURLConnection) URI.create(url).toURL().openConnection();
    if (http instanceof HttpsURLConnection https) {
      tls.ifPresent(https::setSSLSocketFactory);
      if (!settings.checksHostName()) {
        https.setHostnameVerifier((host, session) -> true);
      }
    }
    int share = (int) Math.max(1, timeout.toMillis() / settings.urls.size());
    http.setConnectTimeout(share);
    http.setReadTimeout(share);
    // A redirect would take the login, and us, to an address that the user did not name.
    http.setInstanceFollowRedirects(false);
    http.setRequestProperty("Accept", JSON + ", application/json");
    settings.headers.forEach(http::setRequestProperty);
    if (body != null) {
      http.setDoOutput(true);
      http.setRequestProperty("Content-Type", JSON);
      try (OutputStream out = http.getOutputStream()) {
        out.write(Json.toBytes(body));
      }
    }
    int status = http.getResponseCode();
    try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
      Object json = parse(in == null ? new byte[0] : in.readNBytes(MAX_REPLY_BYTES));
      Optional<String> message =
          json instanceof JsonObject object ? object.text("message") : Optional.empty();
      return new Reply(
          status,
          json,
          message
              .map(text -> settings.secrets.hide(text.replaceFirst("^([\\w.]+Exception: )+", "")))
              .map(text -> " (" + text.substring(0, Math.min(400, text.length())) + ")")
              .orElse(""));
    }
  }

  private static @Nullable Object parse(byte[] reply) {
    try {
      return Json.parse(reply);
    } catch (IOException e) {
      return null;
    }
  }

  /**
   * A web server's own 404 must not pass for "no such subject", after which orders may go out
   * plain.
   */
  private Reply checked(Reply reply) {
    if (reply.status() == 401) {
      throw failure(
          (settings.headers.containsKey("Authorization")
                  ? "rejected the login; check"
                  : "wants a login; give")
              + " basic.auth.user.info or bearer.auth.token in --command-config");
    }
    if (reply.status() == 403) {
      throw failure("denies this login access" + reply.message());
    }
    long code = reply.object().wholeNumber("error_code").orElse(0L);
    if (reply.status() == 200 ? reply.body() == null : code == 0 || code == 404) {
      throw notARegistry("HTTP " + reply.status());
    }
    return reply;
  }

  FailureException notARegistry(String answer) {
    return failure(
        "answers with "
            + answer
            + " and no reply of a schema registry; check its URL, with any path");
  }

  FailureException failure(String what) {
    return new FailureException(
        "The schema registry at " + settings + " " + settings.secrets.hide(what) + ".");
  }
}
