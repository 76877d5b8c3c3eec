package dev.orderproducer.cli;

import static java.util.Objects.requireNonNullElse;

import picocli.CommandLine.IVersionProvider;

/** The version in the jar's manifest. */
final class Version implements IVersionProvider {
  @Override
  public String[] getVersion() {
    return new String[] {
      "order-producer "
          + requireNonNullElse(
              Version.class.getPackage().getImplementationVersion(), "(not packaged)")
    };
  }
}
