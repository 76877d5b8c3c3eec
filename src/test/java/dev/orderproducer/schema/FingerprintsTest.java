package dev.orderproducer.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checkpoints and dumps store these, so the values here must never change. */
class FingerprintsTest {
  private static String of(String type, String text) {
    return Fingerprints.of(
        Codecs.of(
            "test",
            new SchemaText(SchemaText.Type.valueOf(type), text.replace('\'', '"'), Map.of())));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          AVRO | {'type':'record','name':'s.O','fields':[{'name':'n','type':{'type':'bytes','logicalType':'decimal','precision':9,'scale':2}},{'name':'s','type':'string'}]} \
          | { 'namespace':'s','name':'O','type':'record','fields':[{'name':'n','type':{'scale':2,'precision':9,'logicalType':'decimal','type':'bytes'}},{'name':'s','type':{'type':'string'}}]} | e3cba1a76cafc416f2eaa3797b446088
          JSON | {'type':'number','maximum':2} | { 'maximum': 2.0, 'type': 'number' } | f987881350ac242da3dd63a3d9019241
          PROTOBUF | syntax='proto3'; package s; message O { map<string,M> m=1; E e=2; } message M {} enum E { A=0; } \
          | syntax = 'proto3'; package s; /* Hi */ message O { .s.E e = 2; map<string, s.M> m = 1; } enum E { A = 0; } message M { } | e591def7239a0926b61dfcca05a34e8d
          """)
  void spellingDoesNotCountAndMeaningDoes(
      String type, String text, String respelled, String fingerprint) {
    assertThat(List.of(of(type, text), of(type, respelled))).containsOnly(fingerprint);
    assertThat(of(type, text.replace('2', '3'))).isNotEqualTo(fingerprint);
  }
}
