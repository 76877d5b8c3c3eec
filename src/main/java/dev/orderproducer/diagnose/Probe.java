package dev.orderproducer.diagnose;

import dev.orderproducer.lifecycle.Causes;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/** Looks at an address from below the Kafka client, which reports every fault as a timeout. */
final class Probe {
  private static final int WAIT_MILLIS = 1500;

  /** What happens when one connects. */
  enum Reach {
    ACCEPTS,
    UNKNOWN_HOST,
    NO_ANSWER
  }

  /** What happens when one starts a TLS handshake. */
  enum Tls {
    ANSWERS,
    HANGS_UP,
    SILENT
  }

  private Probe() {}

  static Reach reach(InetSocketAddress address) {
    try (Socket socket = new Socket()) {
      connect(socket, address);
      return Reach.ACCEPTS;
    } catch (UnknownHostException e) {
      return Reach.UNKNOWN_HOST;
    } catch (IOException e) {
      return Reach.NO_ANSWER;
    }
  }

  /** Sends no credentials and no data. An untrusted certificate or an alert is an answer too. */
  static Tls tls(InetSocketAddress address) {
    try (SSLSocket socket = (SSLSocket) SSLSocketFactory.getDefault().createSocket()) {
      connect(socket, address);
      socket.startHandshake();
      return Tls.ANSWERS;
    } catch (IOException e) {
      if (Causes.include(e, CertificateException.class)
          || Causes.mention(e, "Received fatal alert")) {
        return Tls.ANSWERS;
      }
      return Causes.include(e, SocketTimeoutException.class) ? Tls.SILENT : Tls.HANGS_UP;
    }
  }

  private static void connect(Socket socket, InetSocketAddress address) throws IOException {
    socket.setSoTimeout(2 * WAIT_MILLIS);
    socket.connect(new InetSocketAddress(address.getHostString(), address.getPort()), WAIT_MILLIS);
  }
}
