package dev.orderproducer;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.producer.Producer;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "dev.orderproducer.";

  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.orderproducer");

  /** Every package may import these. */
  private static final List<String> BASE =
      List.of("lifecycle", "json", "order", "problem", "wording");

  /** What else each may import, with its subpackages. */
  private static final Map<String, Set<String>> MAY_IMPORT =
      Map.ofEntries(
          Map.entry(
              "cli",
              Set.of(
                  "report",
                  "publish",
                  "plan",
                  "inspect",
                  "check",
                  "load",
                  "diagnose",
                  "kafka",
                  "settings",
                  "schema",
                  "input")),
          Map.entry(
              "report", Set.of("publish", "plan", "inspect", "check", "load", "kafka", "settings")),
          Map.entry("schema", Set.of("load", "settings")),
          Map.entry("plan", Set.of("schema", "check", "load", "kafka", "settings")),
          Map.entry(
              "publish",
              Set.of("plan", "schema", "check", "load", "diagnose", "kafka", "settings")),
          Map.entry("inspect", Set.of("load", "kafka", "settings")),
          Map.entry("check", Set.of("load", "kafka", "settings")),
          Map.entry("load", Set.of("kafka", "settings")),
          Map.entry("diagnose", Set.of("kafka", "settings")),
          Map.entry("kafka", Set.of("settings")),
          Map.entry("settings", Set.of()),
          Map.entry("input", Set.of()),
          Map.entry("order", Set.of()),
          Map.entry("problem", Set.of()),
          Map.entry("json", Set.of()),
          Map.entry("wording", Set.of()),
          Map.entry("lifecycle", Set.of()));

  private static String topPackage(String name) {
    return name.substring(ROOT.length()).replaceFirst("\\..*", "");
  }

  @Test
  void importsGoOneWay() {
    slices().matching(ROOT + "(*)..").should().beFreeOfCycles().check(SOURCE);
  }

  @Test
  void packagesImportOnlyWhatTheTableAllows() {
    assertThat(SOURCE).isNotEmpty();
    for (JavaClass type : SOURCE) {
      String own = topPackage(type.getPackageName());
      List<String> imported =
          type.getDirectDependenciesFromSelf().stream()
              .map(dependency -> dependency.getTargetClass().getPackageName())
              .filter(name -> name.startsWith(ROOT))
              .map(ArchitectureTest::topPackage)
              .filter(name -> !name.equals(own) && !BASE.contains(name))
              .toList();
      assertThat(MAY_IMPORT).containsKey(own);
      assertThat(imported).as(type.getName()).isSubsetOf(MAY_IMPORT.get(own));
    }
  }

  @Test
  void formatsAndOrdersKnowNothingOfKafka() {
    noClasses()
        .that()
        .resideInAnyPackage(ROOT + "input..", ROOT + "order", ROOT + "lifecycle", ROOT + "json")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.kafka..")
        .check(SOURCE);
  }

  @Test
  void oneClassCallsTheTransactionApi() {
    Set<String> callers = new HashSet<>();
    for (JavaClass type : SOURCE) {
      type.getAccessesFromSelf().stream()
          .filter(access -> access.getTargetOwner().isAssignableTo(Producer.class))
          .filter(access -> !access.getName().equals("<init>"))
          .forEach(access -> callers.add(type.getSimpleName()));
    }
    assertThat(callers).containsExactly("DeadlineProducer");
  }
}
