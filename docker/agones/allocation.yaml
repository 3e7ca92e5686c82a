# Starts one match. The answer has the address and the ports to give its players:
#   kubectl create -f docker/agones/allocation.yaml -o yaml
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  # A server that is in use and has room comes before a fresh one.
  selectors:
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: parapet
        agones.dev/sdk-accepting: "true"
      counters:
        matches: {minAvailable: 1}
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: parapet
        agones.dev/sdk-accepting: "true"
      counters:
        matches: {minAvailable: 1}
  counters:
    matches: {action: Increment, amount: 1}
  metadata:
    annotations:
      parapet/match: final
      # Always give both, or the last allocation's stay. Empty means the server's default.
      parapet/map: ""
      parapet/rules: ""
