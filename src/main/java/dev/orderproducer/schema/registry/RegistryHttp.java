package dev.orderproducer.schema.registry;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.Causes;
import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.lifecycle.StopSignal;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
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
  private static final long FIRST_PAUSE_MILLIS = 200;
  private static final long LONGEST_PAUSE_MILLIS = 3200;

  /** The cause of a failure for want of a right. */
  static final class DeniedException extends RuntimeException {}

  record Reply(
      int status, @Nullable Object body, String message, long retryAfterMillis, boolean hadLogin) {
    boolean isWorthRepeating() {
      return status >= 500 || status == 429 || status == 408;
    }

    /**
     * A web server's own 404 must not pass for "no such subject", after which orders may go out
     * plain.
     */
    boolean isRegistrys() {
      long code = object().wholeNumber("error_code").orElse(0L);
      return status == 200 ? body != null : code != 0 && code != 404 && code != 405;
    }

    JsonObject object() {
      return body instanceof JsonObject object ? object : new JsonObject();
    }
  }

  private final RegistrySettings settings;
  private final Optional<SSLSocketFactory> tls;
  private final Duration timeout;
  private final StopSignal stop;
  private final Notes notes;
  private List<Map<String, String>> headers = List.of();

  RegistryHttp(RegistrySettings settings, Duration timeout, StopSignal stop, Notes notes) {
    this.settings = settings;
    this.tls = settings.tls();
    this.timeout = timeout;
    this.stop = stop;
    this.notes = notes;
  }

  /** A GET, or with a body a POST. Each is safe to repeat. */
  Reply ask(String path, @Nullable JsonObject body) {
    Reply reply = tryAsking(path, body);
    if (!reply.isRegistrys()) {
      throw notARegistry("HTTP " + reply.status());
    }
    return reply;
  }

  /** Use this for a call that some registries do not have. */
  Reply tryAsking(String path, @Nullable JsonObject body) {
    return allowed(await(path, body, Reply::isWorthRepeating));
  }

  /**
   * Use this for a question that the run can do without. An error is an answer, and is not waited
   * out.
   */
  Reply askOnce(String path, @Nullable JsonObject body) {
    return await(path, body, reply -> false);
  }

  private Reply await(String path, @Nullable JsonObject body, Predicate<Reply> asksAgain) {
    headers = headers.isEmpty() ? settings.headers() : headers;
    AtomicReference<String> lastFault =
        new AtomicReference<>(
            "did not answer within "
                + Durations.format(timeout)
                + "; check that it is running, or raise --timeout");
    Deadline deadline = Deadline.after(timeout);
    Future<Reply> call = Background.start(() -> untilAnswered(path, body, asksAgain, lastFault));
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
      String path,
      @Nullable JsonObject body,
      Predicate<Reply> asksAgain,
      AtomicReference<String> lastFault) {
    long pause = FIRST_PAUSE_MILLIS;
    long asked = 0;
    for (int next = 0; ; next = (next + 1) % headers.size()) {
      try {
        Reply reply = exchange(settings.urls.get(next) + path, headers.get(next), body);
        if (!asksAgain.test(reply)) {
          return reply;
        }
        asked = Math.max(asked, reply.retryAfterMillis());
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
      if (next == headers.size() - 1) {
        Background.sleep(Duration.ofMillis(Math.max(pause, asked)));
        pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
        asked = 0;
      }
    }
  }

  /**
   * HttpURLConnection, because starting the JDK's HttpClient takes longer than these few requests.
   */
  private Reply exchange(String url, Map<String, String> login, @Nullable JsonObject body)
      throws IOException {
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
    // Confluent Cloud then names the subject of a schema that is asked for by its id.
    http.setRequestProperty("Confluent-Accept-Unknown-Properties", "true");
    login.forEach(http::setRequestProperty);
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
              .map(text -> settings.hide(text.replaceFirst("^([\\w.]+Exception: )+", "")))
              .map(text -> " (" + text.substring(0, Math.min(400, text.length())) + ")")
              .orElse(""),
          Math.max(
              1000L * http.getHeaderFieldInt("Retry-After", 0),
              http.getHeaderFieldDate("Retry-After", 0) - System.currentTimeMillis()),
          login.containsKey("Authorization"));
    }
  }

  private static @Nullable Object parse(byte[] reply) {
    try {
      return Json.parse(reply);
    } catch (IOException e) {
      return null;
    }
  }

  private Reply allowed(Reply reply) {
    if (reply.status() == 401) {
      throw failure(
          (reply.hadLogin()
                  ? "rejected the login; check the one in its URL, or"
                  : "wants a login; give")
              + " basic.auth.user.info or bearer.auth.token in --command-config");
    }
    if (reply.status() == 403) {
      throw new FailureException(
          String.valueOf(failure("denies this login access" + reply.message()).getMessage()),
          new DeniedException());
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
        "The schema registry at " + settings + " " + settings.hide(what) + ".");
  }
}
