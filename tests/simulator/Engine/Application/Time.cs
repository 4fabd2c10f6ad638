namespace UnityEngine;

/// <summary>In edit mode game time moves only when a view repaints (assumed), so here it stands still.</summary>
public partial class Time
{
    [Serializable]
    internal sealed class State
    {
        public float Time = 0, DeltaTime = 0, TimeScale = 1;
        public int FrameCount = 0;
        public long StartedAt = System.Diagnostics.Stopwatch.GetTimestamp();
    }

    static State Clock => MainThread.Checked(Kept<State>.Value);

    public static float time => Clock.Time;
    public static float deltaTime => Clock.DeltaTime;
    public static int frameCount => Clock.FrameCount;
    public static float timeScale { get => Clock.TimeScale; set => Clock.TimeScale = value; }
    public static float realtimeSinceStartup => (float)realtimeSinceStartupAsDouble;
    public static double realtimeSinceStartupAsDouble => (System.Diagnostics.Stopwatch.GetTimestamp() - Clock.StartedAt) / (double)System.Diagnostics.Stopwatch.Frequency;
}
