% Fit a straight line to food-truck profits by batch gradient descent.
clear; close all; clc;
addpath(fileparts(mfilename('fullpath')));

data = load(fullfile(fileparts(mfilename('fullpath')), '..', 'data', 'data_.txt'));
x = data(:, 1);
Y = data(:, 2);
n = length(Y);

fprintf('Plotting data\n');
plotdata(x, Y);
fprintf('Program paused, press enter to continue\n');
pause;

x = [ones(n, 1), data(:, 1)];
Theta = zeros(2, 1);
noi = 1500;
Alpha = 0.01;

fprintf('Testing the cost function\n');
j = computecost(x, Y, Theta);
fprintf('With Theta = [0 ; 0]\nCost computed = %f\n', j);
fprintf('Expected cost value (approx) 32.07\n');
j = computecost(x, Y, [-1; 2]);
fprintf('With theta = [-1 ; 2]\nCost computed = %f\n', j);
fprintf('Expected cost value (approx) 54.24\n');
fprintf('Program paused, press enter to continue\n');
pause;

fprintf('Running gradient descent\n');
Theta = gradientdescent(x, Y, Theta, Alpha, noi);
fprintf('Theta found by gradient descent\n');
fprintf('%f\n', Theta);
fprintf('Expected Theta vector (approx)\n');
fprintf(' -3.6303\n  1.1664\n\n');

hold on;
plot(x(:, 2), x * Theta, '-');
legend('Training data', 'Linear regression');
hold off;

predict1 = [1, 3.5] * Theta;
fprintf('For population = 35,000, we predict a profit of %f\n', predict1 * 10000);
predict2 = [1, 7] * Theta;
fprintf('For population = 70,000, we predict a profit of %f\n', predict2 * 10000);
