package dev.orderproducer.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/**
 * The layout of {@code --help}: examples first, then the flags that most jobs need, then the rest
 * by subject.
 */
final class HelpSections {
  private static final List<String> COMMON =
      List.of(
          "--bootstrap-server",
          "--topic",
          "--key-field",
          "--create-topic",
          "--load-id",
          "--registry",
          "--dry-run");

  /** The headings go by the names of the top command's mixins. */
  private static final List<Map.Entry<String, String>> HEADINGS =
      List.of(
          Map.entry("input", "Reading files"),
          Map.entry("shaping", "From CSV rows to orders"),
          Map.entry("schema", "Schemas"),
          Map.entry("transaction", "Transactions and loads"),
          Map.entry("backfill", "Backfills"),
          Map.entry("feed", "Feeds"),
          Map.entry("common", "Connection and output"));

  private HelpSections() {}

  static void arrange(CommandLine commandLine) {
    List<String> sections = new ArrayList<>(commandLine.getHelpSectionKeys());
    sections.remove(UsageMessageSpec.SECTION_KEY_DESCRIPTION);
    sections.add(
        sections.indexOf(UsageMessageSpec.SECTION_KEY_SYNOPSIS_HEADING),
        UsageMessageSpec.SECTION_KEY_DESCRIPTION);
    commandLine.setHelpSectionKeys(sections);
    commandLine
        .getHelpSectionMap()
        .put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, HelpSections::options);
  }

  /** For {@code -h}: one screen, without the flags that are not a command's own. */
  static void shorten(CommandLine top) {
    String options = UsageMessageSpec.SECTION_KEY_OPTION_LIST;
    top.setHelpSectionKeys(
        List.of(
            UsageMessageSpec.SECTION_KEY_HEADER,
            UsageMessageSpec.SECTION_KEY_DESCRIPTION,
            options,
            UsageMessageSpec.SECTION_KEY_FOOTER));
    top.getHelpSectionMap().put(options, help -> "Commands:%n%s".formatted(help.commandList()));
    for (CommandLine command : top.getSubcommands().values()) {
      command
          .getHelpSectionMap()
          .put(
              options,
              help ->
                  help.optionListExcludingGroups(
                      help.commandSpec().options().stream()
                          .filter(option -> !option.inherited())
                          .toList()));
    }
    Stream.concat(Stream.of(top), top.getSubcommands().values().stream())
        .forEach(
            command ->
                command.getCommandSpec().usageMessage().footer("", "--help has every flag."));
  }

  private static String options(CommandLine.Help help) {
    CommandSpec command = help.commandSpec();
    Map<String, List<OptionSpec>> groups = new LinkedHashMap<>();
    groups.put("Most used", COMMON.stream().map(command::findOption).toList());
    groups.put(
        "Orders without a file",
        List.of(command.findOption("--order"), command.findOption("--sample")));
    for (Map.Entry<String, String> heading : HEADINGS) {
      groups.put(
          heading.getValue(),
          requireNonNull(command.mixins().get(heading.getKey())).options().stream()
              .filter(option -> !COMMON.contains(option.longestName()))
              .toList());
    }
    groups.put("About", List.of(command.findOption("--version")));
    return groups.entrySet().stream()
        .map(
            group ->
                help.createHeading("%n" + group.getKey() + ":%n")
                    + help.optionListExcludingGroups(group.getValue()))
        .collect(joining());
  }
}
