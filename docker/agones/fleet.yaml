# It needs the key that your backend signs tokens with:
#   kubectl create secret generic parapet --from-file=token.key
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: parapet
spec:
  replicas: 2
  scheduling: Packed
  # A server that an update or a smaller fleet leaves over finishes its matches and goes.
  allocationOverflow:
    annotations:
      parapet/drain: "true"
  template:
    spec:
      # One for each shard.
      ports:
        - {name: shard-0, portPolicy: Dynamic, containerPort: 7777, protocol: UDP}
        - {name: shard-1, portPolicy: Dynamic, containerPort: 7778, protocol: UDP}
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        matches: {count: 0, capacity: 50}
      template:
        spec:
          # Longer than the drain, to leave time for closing the replays.
          terminationGracePeriodSeconds: 630
          securityContext:
            fsGroup: 10001
          containers:
            - name: server
              # Replace it with the name that you pushed the image under.
              image: parapet-server
              env:
                - {name: PARAPET_SHARDS, value: "2"}
                - {name: PARAPET_DRAIN_SECONDS, value: "600"}
                - {name: PARAPET_TOKEN_KEY_FILE, value: /secrets/token.key}
                - {name: PARAPET_REPLAY_MAX_MB, value: "1000"}
              # With no CPU limit, since throttling makes ticks late.
              resources:
                requests: {cpu: "2", memory: 512Mi}
                limits: {memory: 512Mi}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: secrets, mountPath: /secrets, readOnly: true}
                - {name: replays, mountPath: /replays}
          volumes:
            - name: secrets
              secret: {secretName: parapet}
            # These replays go with the pod. Mount lasting storage to keep them.
            - name: replays
              emptyDir: {}
