# make check-plans        fails if a script's plan is worse than its baseline
# make update-baselines   accepts the current plans; commit baselines/ afterwards

# The jars of `pip install systemds`. The heap is fixed, since plans depend on it.
SYSTEMDS_DIR ?= $(shell python3 -c 'import importlib.util as u; print(u.find_spec("systemds").submodule_search_locations[0])')
SYSTEMDS ?= java -Xmx1g -cp '$(SYSTEMDS_DIR)/*:$(SYSTEMDS_DIR)/lib/*' org.apache.sysds.api.DMLScript
EXPLAIN ?= explain
CHECK_FLAGS ?=

PLANS = $(patsubst scripts/%.dml,plans/%.txt,$(wildcard scripts/*.dml))

.PHONY: check-plans update-baselines
.DELETE_ON_ERROR:

check-plans: $(PLANS)
	$(EXPLAIN) check plans --baseline baselines $(CHECK_FLAGS)

update-baselines: $(PLANS)
	$(EXPLAIN) check plans --baseline baselines --update

# SystemDS may exit with 0 after an error; explain finds the report in its output.
plans/%.txt: scripts/%.dml
	@mkdir -p plans
	$(SYSTEMDS) -f $< -exec hybrid -explain runtime >$@ 2>&1 || { cat $@; exit 1; }
