# shellcheck shell=bash
# Sets `java` to the start of a command that runs the tests' SystemDS, with Spark in its process.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"
need_systemds

java=(java --add-modules=jdk.incubator.vector '-Dspark.master=local[*]' -Dspark.app.name=bench
    -Dspark.driver.host=127.0.0.1 -Dspark.driver.bindAddress=127.0.0.1 -Dspark.ui.enabled=false)
for package in io lang lang.invoke lang.ref nio util util.concurrent; do
    java+=("--add-opens=java.base/java.$package=ALL-UNNAMED")
done
java+=(--add-opens=java.base/sun.nio.ch=ALL-UNNAMED -cp
    "$root/.packages/systemds/SystemDS.jar:$root/.packages/systemds/lib/*:$root/.packages/pyspark/jars/*")
