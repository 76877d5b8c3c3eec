# The release archive on a Java runtime. Run `mvn -DskipTests clean package` first, and then:
#   docker build -t order-producer .
ARG BASE=eclipse-temurin:25-jre

FROM $BASE AS unpacked
COPY target/order-producer-*.tar.gz /tmp/release/
WORKDIR /opt/order-producer
RUN set -- /tmp/release/*; \
    [ $# = 1 ] || { echo "target/ has several release archives. Run mvn clean package." >&2; exit 1; }; \
    tar -xzf "$1" --strip-components 1 --no-same-owner

FROM $BASE
COPY --from=unpacked /opt/order-producer /opt/order-producer
ENV PATH=/opt/order-producer/bin:$PATH LANG=C.UTF-8 LC_ALL=C.UTF-8 XDG_CONFIG_HOME=/etc

# A container starts cold each time, so its class-data archive is made here. There is no broker to
# record a real run with, so the classes of a dry run are joined by those that SharedClasses lists.
RUN jar=/opt/order-producer/lib/order-producer.jar && \
    printf 'id,item\n1,apple\n' >/tmp/orders.csv && \
    XDG_CACHE_HOME=/dev/null JAVA_OPTS=-XX:DumpLoadedClassList=/tmp/classes \
      order-producer /tmp/orders.csv --key-field id --dry-run -X acks=all && \
    java -cp $jar dev.orderproducer.cli.SharedClasses $jar >>/tmp/classes && \
    java -Xshare:dump -Xlog:disable --enable-native-access=ALL-UNNAMED -cp $jar \
      -XX:SharedClassListFile=/tmp/classes -XX:SharedArchiveFile=${jar%.jar}.jsa && \
    rm -rf /tmp/*

# A run writes only to /tmp and to the files that you name, so the root file system may be read-only.
VOLUME /tmp
WORKDIR /data
USER 10001:10001
# The launcher replaces itself with Java, which therefore gets the container's signals.
ENTRYPOINT ["order-producer"]
